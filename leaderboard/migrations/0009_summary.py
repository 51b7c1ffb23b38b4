import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0009_summed_runs"),
        ("leaderboard", "0008_winners"),
    ]

    operations = [
        migrations.CreateModel(
            name="Summary",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="game.player",
                    ),
                ),
                ("version", models.BigIntegerField(help_text="Counts the changes")),
                ("figures", models.TextField(help_text="JSON, or empty while they have to be counted again")),
            ],
        ),
    ]
