from django.db import models

from game.models import Player


class Summary(models.Model):
    """A player's statistics up to some moment. Derived from their runs, by `leaderboard.summary.keeping` alone."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    version = models.BigIntegerField(help_text="Counts the changes")
    figures = models.TextField(help_text="JSON, or empty while they have to be counted again")

    def __str__(self) -> str:
        return f"summary of player {self.player_id}"
