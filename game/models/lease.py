from django.db import models


class Lease(models.Model):
    """Lets one process of many do a job. See Scheduler.with_lease."""

    job = models.CharField(max_length=40, primary_key=True)
    taken_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.job
