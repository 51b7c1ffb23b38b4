from typing import Any

import django.db.models.deletion
from django.db import migrations, models

import game.clock

CASCADE = django.db.models.deletion.CASCADE


def key() -> tuple[str, Any]:
    return "id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")


class Migration(migrations.Migration):
    dependencies = [("leaderboard", "0011_closed_day")]

    operations = [
        # It held nothing that the boards do not give again.
        migrations.DeleteModel("Winners"),
        migrations.AddField("membership", "backdated", models.BooleanField(default=False)),
        migrations.CreateModel(
            "PastMembership",
            [
                key(),
                ("name", models.CharField(blank=True, default="", max_length=64)),
                ("joined_at", models.DateTimeField()),
                ("backdated", models.BooleanField(default=False)),
                ("left_at", models.DateTimeField(default=game.clock.now)),
                ("group", models.ForeignKey("leaderboard.group", CASCADE, related_name="past_memberships")),
                ("player", models.ForeignKey("game.player", CASCADE, related_name="past_memberships")),
            ],
        ),
        migrations.CreateModel(
            "ClosedPeriod",
            [
                key(),
                (
                    "name",
                    models.CharField(blank=True, help_text="2026-W52 or 2026-12, and empty for a season", max_length=8),
                ),
                ("first_day", models.DateField()),
                ("last_day", models.DateField()),
                ("board", models.CharField(choices=[("best", "Best time"), ("first", "First solve")], max_length=5)),
                ("best_days", models.PositiveSmallIntegerField()),
                (
                    "scoring",
                    models.PositiveSmallIntegerField(
                        help_text="The edition of the rules for points that it closed under"
                    ),
                ),
                (
                    "changes",
                    models.BigIntegerField(
                        help_text="Its days' tally of changes, when the points were counted", null=True
                    ),
                ),
                (
                    "points",
                    models.BinaryField(
                        help_text="The records of its Sheet, or None until it is first counted", null=True
                    ),
                ),
                ("group", models.ForeignKey("leaderboard.group", CASCADE, null=True, related_name="closed_periods")),
                (
                    "season",
                    models.OneToOneField("leaderboard.season", CASCADE, null=True, related_name="closed_period"),
                ),
                ("winners", models.ManyToManyField("game.player", related_name="periods_won")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(group=None), fields=("name", "board"), name="one_period_of_the_site"
                    ),
                    models.UniqueConstraint(
                        condition=models.Q(season=None), fields=("group", "name", "board"), name="one_period_of_a_group"
                    ),
                ]
            },
        ),
        migrations.AddField("contestant", "can_win", models.BooleanField(default=True)),
        migrations.AddField(
            "contestant",
            "period",
            models.ForeignKey(
                "leaderboard.closedperiod", CASCADE, db_index=False, null=True, related_name="contestants"
            ),
        ),
    ]
