import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_devices_and_form_receipts"),
        ("leaderboard", "0006_reports"),
    ]

    operations = [
        migrations.CreateModel(
            name="ImposedName",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("former", models.CharField(max_length=150)),
                ("former_key", models.TextField(db_index=True)),
                ("at", models.DateTimeField(default=game.clock.now)),
                ("seen", models.BooleanField(default=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imposed_names", to="game.player"
                    ),
                ),
            ],
        ),
    ]
