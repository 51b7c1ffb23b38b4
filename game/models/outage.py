from django.db import models


class Outage(models.Model):
    """A time in which no server could store a move, while a race or a duel was on. See game.contests.outages."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"
