from django.db import models

from game.models import Player


class SeenItem(models.Model):
    """An item that a player has seen, of a source that has no mark of its own for that."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="seen_news")
    kind = models.CharField(max_length=32)
    key = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "kind", "key"], name="news_is_seen_once")]

    def __str__(self) -> str:
        return f"{self.kind}:{self.key}"
