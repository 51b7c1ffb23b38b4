from datetime import timedelta

from django.db import models


class SocketEnding(models.Model):
    """An order to close sockets, kept for some minutes for the workers that its notice did not reach."""

    KEPT = timedelta(minutes=2)

    made_at = models.DateTimeField()
    notice = models.JSONField()

    def __str__(self) -> str:
        return f"#{self.pk}"
