from typing import Any

from django.db import migrations, models


def keep_closed_days(apps: Any, _editor: Any) -> None:
    """Counting them again would take in what has been played since."""
    figure = apps.get_model("leaderboard", "StoredFigure")
    figure.objects.bulk_create(
        figure(
            kind="closed-day",
            key=closed.day.isoformat(),
            stamp=str(closed.changes),
            value={
                "players": closed.players,
                "won_first_try": closed.won_first_try,
                "stops": closed.stop_rows,
                "median_ms": closed.median_ms,
                "medals": closed.medals,
            },
        )
        for closed in apps.get_model("leaderboard", "ClosedDay").objects.all()
    )


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0016_bar_former_names")]

    operations = [
        migrations.CreateModel(
            name="StoredFigure",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=16)),
                ("key", models.CharField(max_length=32)),
                ("player", models.ForeignKey("game.player", models.CASCADE, null=True, related_name="+")),
                ("stamp", models.CharField(help_text="The state of what it was counted from", max_length=64)),
                ("value", models.JSONField()),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("kind", "key"), name="one_figure_a_key")]},
        ),
        migrations.RunPython(keep_closed_days),
        migrations.DeleteModel("Summary"),
        migrations.DeleteModel("ClosedDay"),
        # Under the same name, so that its content type and permissions stay.
        migrations.CreateModel(
            name="ClosedDay",
            fields=[],
            options={"verbose_name": "closed day", "verbose_name_plural": "closed days", "proxy": True},
            bases=("leaderboard.storedfigure",),
        ),
    ]
