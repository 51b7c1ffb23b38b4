from datetime import date

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from game.dailies.targets import Challenge, challenge_of
from game.models import Player


class StoredFigure(models.Model):
    """The last count of a `leaderboard.figures.Figure`."""

    kind = models.CharField(max_length=16)
    key = models.CharField(max_length=32)
    # Only for a figure about one player, so that it is deleted with them.
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    stamp = models.CharField(max_length=64, help_text="The state of what it was counted from")
    value = models.JSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="one_figure_a_key")]

    def __str__(self) -> str:
        return self.key


class ClosedDay(StoredFigure):
    """Gives the figures of closed days a page and a permission in the admin."""

    class Meta:
        proxy = True
        verbose_name = _("closed day")
        verbose_name_plural = _("closed days")

    @cached_property
    def challenge(self) -> Challenge | None:
        return challenge_of(date.fromisoformat(self.key))
