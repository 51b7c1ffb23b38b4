"""When the last backup was made. It stands in the database, so that every server of the site knows."""

from datetime import datetime

from game import clock
from game.models import Lease

JOB = "last-backup"


def note_backup() -> None:
    Lease.objects.update_or_create(job=JOB, defaults={"taken_at": clock.now()})


def last_backup() -> datetime | None:
    return Lease.objects.filter(job=JOB).values_list("taken_at", flat=True).first()
