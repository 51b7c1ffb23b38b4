import django.db.models.deletion
from django.db import migrations, models

CASCADE = django.db.models.deletion.CASCADE


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0014_contestants_of_periods")]

    operations = [
        migrations.CreateModel(
            "BarredName",
            [
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=150)),
                ("group", models.ForeignKey("leaderboard.group", CASCADE, null=True, related_name="barred_names")),
                ("player", models.ForeignKey("game.player", CASCADE, null=True, related_name="barred_names")),
            ],
        ),
    ]
