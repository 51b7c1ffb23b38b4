from typing import NamedTuple

from django.db import models
from django.utils.translation import gettext_lazy as _


class Stop(NamedTuple):
    """The first tries that got between so many cards home, and no further."""

    least_home: int
    most_home: int
    players: int
    # Their median, or None if there are no such tries.
    reserve_left: int | None


class ClosedDay(models.Model):
    """How the field fared on a day. Derived from its runs, by `leaderboard.field` alone."""

    day = models.DateField(_("day"), primary_key=True)
    changes = models.BigIntegerField(help_text="The day's tally of changes, when this was counted")
    players = models.IntegerField(_("players"), help_text="Those who made a move")
    won_first_try = models.IntegerField()
    stop_rows = models.JSONField()
    median_ms = models.BigIntegerField(null=True, help_text="Of the best times")
    medals = models.JSONField(help_text="How many players earned each")

    class Meta:
        verbose_name = _("closed day")
        verbose_name_plural = _("closed days")

    def __str__(self) -> str:
        return self.day.isoformat()

    @property
    def first_try_percent(self) -> int:
        return round(100 * self.won_first_try / max(self.players, 1))

    @property
    def stops(self) -> list[Stop]:
        return [*map(Stop._make, self.stop_rows)]

    @property
    def most_stuck(self) -> Stop | None:
        """The earliest, of equals."""
        return max((stop for stop in self.stops if stop.players), key=lambda stop: stop.players, default=None)
