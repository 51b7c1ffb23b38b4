"""Results are facts. All else here is derived from them and from the runs, by `leaderboard.ranking.recording` alone."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from game.contests.models import Status
from game.models import Player, Run


class BoardName(models.TextChoices):
    BEST = "best", _("Best time")
    FIRST = "first", _("First solve")


class Result(models.Model):
    """A daily that was won in time. Ids are in the order of finishing, whatever the clock did."""

    Status = Status

    run = models.OneToOneField(Run, models.CASCADE, related_name="result")
    day = models.DateField(_("day"), db_index=True)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.ACCEPTED)
    after_hint = models.BooleanField(default=False, help_text="The player had taken a hint in any try of this deal")
    own_day = models.DateField(null=True, help_text="The date where the player was, if their page has told")
    hand_moves = models.IntegerField(_("cards moved by hand"))

    class Meta:
        verbose_name = _("result")
        verbose_name_plural = _("results")
        indexes = [models.Index(fields=["status"], condition=~models.Q(status="accepted"), name="result_set_aside")]

    def __str__(self) -> str:
        return f"{self.day} #{self.pk}"


class Entry(models.Model):
    """A player's row on one board of one day."""

    day = models.DateField()
    board = models.CharField(max_length=5, choices=BoardName)
    player = models.ForeignKey(Player, models.CASCADE, related_name="entries", db_index=False)
    registered = models.BooleanField(help_text="The player has an account")
    result = models.ForeignKey(Result, models.CASCADE, related_name="entries")
    time_ms = models.BigIntegerField()
    moves = models.IntegerField()
    tries = models.IntegerField()
    pauses = models.IntegerField(default=0)

    class Meta:
        # The day comes first, so that a group's entries of a day lie together, and not on a page for each member.
        constraints = [models.UniqueConstraint(fields=["day", "player", "board"], name="one_entry_a_day")]
        indexes = [
            # It holds the score too, since a player's own rows lie on a page for each day.
            models.Index(fields=["player", "board", "day", "time_ms", "moves", "result"], name="entry_of_player"),
            models.Index(fields=["day", "board", "time_ms", "moves", "result"], name="entry_order"),
            models.Index(
                fields=["day", "board", "time_ms", "moves", "result"],
                condition=models.Q(registered=True),
                name="entry_order_of_accounts",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.board} {self.time_ms} ms"


class PlayedDay(models.Model):
    """A player has sent a card home in a day's deal, in time. Without an Entry, they stand below a board by this."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="played_days", db_index=False)
    day = models.DateField()
    home = models.SmallIntegerField(help_text="The most cards home in one try, before the first hint")
    solved = models.BooleanField(help_text="With a hint or without")
    boards = models.SmallIntegerField(help_text="0, 1 for Best time alone, or 2 for both")
    began_at = models.DateTimeField()
    registered = models.BooleanField()
    banned = models.BooleanField(help_text="It then counts for the streak alone")
    own_day = models.DateField(null=True, help_text="The date where the player was, if their page has told")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="played_once_a_day")]
        indexes = [
            models.Index(fields=["day", "boards", "-home", "player"], name="played_order"),
            models.Index(fields=["day", "player"], name="played_of_members"),
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.home} home"

    @staticmethod
    def boards_below(board: str) -> range:
        """The values of `boards` that are off this board."""
        return range(2 if board == BoardName.FIRST else 1)


class Tally(models.Model):
    """A change in a count of players. The count is the sum of the rows that agree in all but `change`."""

    day = models.DateField()
    counter = models.CharField(max_length=7, help_text="A board's name, started or solved")
    bucket = models.IntegerField(help_text="For a board, the second at which a range of times begins")
    registered = models.BooleanField()
    change = models.IntegerField()
    folded = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["day", "counter", "bucket"], name="tally_by_day"),
            models.Index(fields=["id"], condition=models.Q(folded=False), name="tally_to_fold"),
        ]

    def __str__(self) -> str:
        return f"{self.day} {self.counter} {self.change:+}"
