import secrets
from datetime import UTC, date
from typing import Any

from django.db import models

from game import clock, days, engine
from game.engine import CLASSIC
from game.models.player import Player

# The kind of run that the leaderboard ranks.
DAILY = "daily"


def new_run_key() -> str:
    return secrets.token_hex(8)


class _ActiveDay(models.DateField):
    """Follows `active_at` whenever the ORM stores a run, in bulk too. To migrations it is a plain date."""

    def pre_save(self, model_instance: Any, add: bool) -> date:
        day: date = model_instance.active_at.astimezone(UTC).date()
        model_instance.active_day = day
        return day

    def deconstruct(self) -> Any:
        name, _path, arguments, options = super().deconstruct()
        return name, "django.db.models.DateField", arguments, options


class Run(models.Model):
    """One try at a deal: its deck and its timed actions.

    Order runs by `id`: unlike the times, it holds when the system clock is set back.
    """

    key = models.CharField(max_length=16, unique=True, default=new_run_key, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="runs")
    kind = models.CharField(max_length=16, help_text="What the run is for: the name of its mode")
    deal = models.CharField(max_length=32)
    rules = models.CharField(max_length=16, default=CLASSIC.name, help_text="A deal is a separate game under each")
    deck = models.CharField(max_length=155, editable=False)
    restart_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="restarted_as", editable=False)

    # Where the clock reads zero: when the cards were first sent, or when the race began. See clock.Instant.
    started_at = models.DateTimeField()
    start_boot = models.CharField(max_length=12)
    start_uptime_ms = models.BigIntegerField()
    time_limit_ms = models.BigIntegerField(null=True)

    # The run's clock reads the time since the start, less `paused_ms`. See game.runs.timing.
    paused_ms = models.BigIntegerField(default=0)
    stops_at_ms = models.BigIntegerField(null=True, help_text="While paused: the reading at which the clock stops")
    pauses = models.IntegerField(default=0)
    breaks = models.JSONField(
        default=list, help_text="Since the start: when its cards left sight, came back, and so on"
    )
    paid_ms = models.IntegerField(default=0, help_text="What the clock ran in the last pause, in case that goes on")
    silence_ms = models.BigIntegerField(default=0, help_text="The longest since the last action, up to active_at")
    last_away_ms = models.BigIntegerField(null=True, help_text="Claimed since the last action, to know a resend")
    resumed_by = models.CharField(max_length=16, blank=True, help_text="The last tab to resume since the last action")
    page_timed = models.BooleanField(default=False, help_text="Some of its times are the page's own, from offline")

    set_aside = models.BooleanField(default=False, help_text="The player has turned to another run of this deal")
    revision = models.IntegerField(default=0, help_text="Counts the changes that outdate a socket's copy")

    # The number of actions, and those that do not yet fill a JournalPage. See game.runs.journal.
    seq = models.IntegerField(default=0)
    journal_tail = models.BinaryField(default=b"")

    # Derived from the actions, and written with them, for queries.
    elapsed_ms = models.BigIntegerField(default=0, help_text="At the last action")
    moves = models.IntegerField(default=0)
    cards_home = models.SmallIntegerField(default=1)
    most_home = models.SmallIntegerField(default=1)
    reserve_left = models.SmallIntegerField(default=CLASSIC.reserve)
    first_move_at = models.DateTimeField(null=True)
    won_at = models.DateTimeField(null=True)
    # Of a daily: `most_home` as it stood at these moments, after which more cards home no longer count for the day.
    home_at_hint = models.SmallIntegerField(null=True, help_text="At the player's first hint in any try of the deal")
    home_at_close = models.SmallIntegerField(null=True, help_text="Set once the run gets further after the day's close")

    active_at = models.DateTimeField(default=clock.now, help_text="Last opened or moved")
    active_day = _ActiveDay(editable=False, help_text="The date of active_at in UTC, which an index can hold")
    merged_untouched = models.BooleanField(default=False, help_text="It had no action yet when its guest was merged")
    hinted_at = models.DateTimeField(null=True)
    shared = models.BooleanField(default=False, help_text="Its player has offered it to others as a time to beat")

    class Meta:
        # No index holds a column that every move changes, so a usual move rewrites one row and nothing else.
        indexes = [
            models.Index(fields=["deal", "player"], name="run_by_deal"),
            models.Index(fields=["player", "active_day"], name="run_by_activity"),
            models.Index(fields=["player", "kind"], condition=models.Q(won_at=None, set_aside=False), name="run_open"),
        ]

    def __str__(self) -> str:
        return f"{self.key} ({self.deal})"

    @property
    def clock_start(self) -> clock.Instant:
        return clock.Instant(self.started_at, self.start_boot, self.start_uptime_ms)

    def new_game(self) -> engine.Game:
        """The run before its first action."""
        return engine.Game.start(engine.parse_deck(self.deck), engine.RULES[self.rules])

    @property
    def can_rank(self) -> bool:
        return self.in_time and self.hinted_at is None

    def stopwatch(self, at_least_ms: int = 0) -> clock.Stopwatch:
        """Reads the time since the start, pauses included."""
        return clock.Stopwatch(self.clock_start, max(at_least_ms, self.elapsed_ms + self.paused_ms))

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.deal) if self.kind == DAILY else None

    @property
    def in_time(self) -> bool:
        """Whether this is a daily that was begun on its day, and won, or can still be won, before the day closes."""
        day = self.day
        return day is not None and days.in_time(day, self.started_at, self.won_at or clock.now())


class JournalPage(models.Model):
    """A full page of a run's actions. It is never rewritten, which keeps a move in a long run cheap."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="pages", db_index=False)
    number = models.IntegerField()
    entries = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "number"], name="one_page_a_number")]

    def __str__(self) -> str:
        return f"page {self.number} of run {self.run_id}"
