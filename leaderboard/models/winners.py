from django.db import models

from game.models import Player
from leaderboard.models.groups import Group


class Winners(models.Model):
    """Who won a week or a month, for as long as `stamp` holds. See leaderboard.standings.trophies."""

    key = models.CharField(max_length=20, primary_key=True, help_text="The period, and the group's key if any")
    group = models.ForeignKey(Group, models.CASCADE, null=True, related_name="+")
    stamp = models.CharField(max_length=64)
    players = models.ManyToManyField(Player, related_name="+")

    def __str__(self) -> str:
        return self.key
