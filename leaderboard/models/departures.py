from django.db import models

from game import clock
from game.models import Player


class Departure(models.Model):
    """A player who is being merged or deleted. See leaderboard.accounts.departures."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    heir = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+", help_text="None for a deletion")
    admitted = models.CharField(max_length=32, blank=True, help_text="The browser that the heir has let in by a code")
    worked_at = models.DateTimeField(default=clock.now)

    def __str__(self) -> str:
        return f"departure of player {self.player_id}"
