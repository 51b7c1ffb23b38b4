from django.db import models

from game import clock
from game.models import Player


class ImposedName(models.Model):
    """A moderator's change of a player's name."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="imposed_names")
    former = models.CharField(max_length=150)
    former_key = models.TextField(db_index=True)
    at = models.DateTimeField(default=clock.now)
    seen = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"player {self.player_id}, formerly {self.former}"
