from django.db import models
from django.utils.translation import gettext_lazy as _

from game import clock


class Status(models.TextChoices):
    """Of a result. The pace check holds one, and a moderator accepts or hides it."""

    ACCEPTED = "accepted", _("Accepted")
    HELD = "held", _("Held for review")
    HIDDEN = "hidden", _("Hidden")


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
