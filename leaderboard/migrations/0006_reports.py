import django.db.models.deletion
from django.db import migrations, models

import game.clock


class Migration(migrations.Migration):
    dependencies = [
        ("game", "0007_devices_and_form_receipts"),
        ("leaderboard", "0005_own_day"),
    ]

    operations = [
        migrations.CreateModel(
            name="Report",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "subject",
                    models.CharField(
                        choices=[
                            ("name", "A player’s name"),
                            ("result", "A result"),
                            ("group-name", "A group’s name"),
                            ("group-note", "A group’s note"),
                            ("member-name", "A name in a group"),
                        ],
                        max_length=11,
                        verbose_name="subject",
                    ),
                ),
                ("text", models.TextField(blank=True)),
                ("key", models.CharField(db_index=True, max_length=40)),
                ("comment", models.TextField(blank=True, verbose_name="comment")),
                ("made_at", models.DateTimeField(default=game.clock.now, verbose_name="reported at")),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("upheld", "Upheld"), ("dismissed", "Dismissed")],
                        db_index=True,
                        default="open",
                        max_length=9,
                        verbose_name="status",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="leaderboard.group",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_about",
                        to="game.player",
                    ),
                ),
                (
                    "reporter",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports_made",
                        to="game.player",
                        verbose_name="reported by",
                    ),
                ),
                (
                    "run",
                    models.ForeignKey(
                        null=True, on_delete=django.db.models.deletion.CASCADE, related_name="reports", to="game.run"
                    ),
                ),
            ],
            options={
                "verbose_name": "report",
                "verbose_name_plural": "reports",
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("state", "open")), fields=("reporter", "key"), name="one_open_report"
                    )
                ],
            },
        ),
    ]
