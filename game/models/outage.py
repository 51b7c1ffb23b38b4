from django.db import models


class Outage(models.Model):
    """A time in which no server could store a move, while a race or a duel was on. See game.contests.outages."""

    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.began_at} to {self.ended_at}"


class Heartbeat(models.Model):
    """A server process's last sign of life. There are none while no contest is on."""

    process = models.CharField(max_length=12, primary_key=True)
    beat_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.process
