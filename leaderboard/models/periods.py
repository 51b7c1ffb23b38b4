from django.db import models

from game.models import Player
from leaderboard.models.groups import Group, Season
from leaderboard.models.results import BoardName
from leaderboard.models.roster import told_apart


class ClosedPeriod(models.Model):
    """A week, month or season that is over, on one board. `leaderboard.standings.closing` stores it."""

    # None for the whole site.
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="closed_periods")
    season = models.OneToOneField(Season, models.CASCADE, null=True, related_name="closed_period")
    name = models.CharField(max_length=8, blank=True, help_text="2026-W52 or 2026-12, and empty for a season")
    first_day = models.DateField()
    last_day = models.DateField()
    board = models.CharField(max_length=5, choices=BoardName)
    best_days = models.PositiveSmallIntegerField()
    scoring = models.PositiveSmallIntegerField(help_text="The edition of the rules for points that it closed under")
    changes = models.BigIntegerField(null=True, help_text="Its days' tally of changes, when the points were counted")
    points = models.BinaryField(null=True, help_text="The records of its Sheet, or None until it is first counted")
    winners = models.ManyToManyField(Player, related_name="periods_won")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["name", "board"], condition=models.Q(group=None), name="one_period_of_the_site"
            ),
            models.UniqueConstraint(
                fields=["group", "name", "board"], condition=models.Q(season=None), name="one_period_of_a_group"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.first_day} to {self.last_day}, {self.board}"

    def member_names(self) -> dict[int, str] | None:
        """As `Group.member_names`. None for the whole site."""
        if self.group_id is None:
            return None
        return told_apart(self.contestants.order_by("id").values_list("player", "name", "player__name"))


class FormerScoring(models.Model):
    """An edition of the rules for points that an upgrade has replaced. It holds for what had ended by then."""

    edition = models.PositiveSmallIntegerField(primary_key=True)
    last_day = models.DateField()

    def __str__(self) -> str:
        return f"edition {self.edition}, until {self.last_day}"


class Contestant(models.Model):
    """One of the members among whom a group's closed period is ranked."""

    period = models.ForeignKey(ClosedPeriod, models.CASCADE, related_name="contestants", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="periods_played")
    # As Membership.name.
    name = models.CharField(max_length=64, blank=True, default="")
    # False for a `backdated` member who joined after the period.
    can_win = models.BooleanField(default=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["period", "player"], name="one_contestant_a_period")]

    def __str__(self) -> str:
        return f"player {self.player_id} in period {self.period_id}"
