from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leaderboard", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="pauses",
            field=models.IntegerField(default=0),
        ),
    ]
