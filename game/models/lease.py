from django.db import models


class Lease(models.Model):
    """Says when a recurring job may next be taken, so that one process of many does it."""

    job = models.CharField(max_length=40, primary_key=True)
    taken_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.job
