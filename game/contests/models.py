from django.db import models
from django.utils.translation import gettext_lazy as _

from game import clock
from game.models import Player, Run


class Status(models.TextChoices):
    """Of a result. The pace check holds one, and a moderator accepts or hides it."""

    ACCEPTED = "accepted", _("Accepted")
    HELD = "held", _("Held for review")
    HIDDEN = "hidden", _("Hidden")


class Contest(models.Model):
    """A deal that only its entrants get."""

    # Each kind adds this field, with keys that begin with the kind's name.
    deal: "models.CharField[str, str]"
    deck = models.CharField(max_length=155)
    solution = models.TextField(help_text="The proof that the deal can be won: moves separated by spaces")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.deal


class Entrant(models.Model):
    """A player's part in a contest, and their result. Each kind adds the key to its contest."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="%(class)ss")
    run = models.OneToOneField(Run, models.SET_NULL, null=True, related_name="%(class)s", help_text="The best try")
    time_ms = models.IntegerField(null=True, help_text="Of a win")
    cards_home = models.SmallIntegerField(default=1)
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.ACCEPTED)

    class Meta:
        abstract = True

    def hold(self) -> None:
        """For play that was too fast. A moderator's decision to hide it stands."""
        if self.status == Status.ACCEPTED:
            self.status = Status.HELD


class ContestClock(models.Model):
    """A clock that reads zero when its countdown ends. See clock.Instant."""

    starts_at = models.DateTimeField()
    start_boot = models.CharField(max_length=12)
    start_uptime_ms = models.BigIntegerField()

    class Meta:
        abstract = True

    @property
    def clock_start(self) -> clock.Instant:
        return clock.Instant(self.starts_at, self.start_boot, self.start_uptime_ms)

    @property
    def clock_ms(self) -> int:
        """Negative during the countdown."""
        return clock.ms_since(self.clock_start)

    def set_clock(self, reading_ms: int) -> None:
        self.starts_at, self.start_boot, self.start_uptime_ms = clock.instant(-reading_ms)

    def move_clock_to(self, reading_ms: int) -> None:
        self.set_clock(reading_ms)
        self.save(update_fields=["starts_at", "start_boot", "start_uptime_ms"])

    def start_after_reaching(self, least_ms: int) -> clock.Instant:
        """The start for a new run. A system clock that was set back must win it no time."""
        return self.clock_start if self.clock_ms >= least_ms else clock.instant(-least_ms)
