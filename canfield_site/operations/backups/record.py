"""When the last backup was made. It stands in the database, so that every server of the site knows."""

from datetime import datetime

from game import clock
from game.club.models import SiteStatus


def note_backup() -> None:
    SiteStatus.objects.update_or_create(id=1, defaults={"backed_up_at": clock.now()})


def last_backup() -> datetime | None:
    return SiteStatus.objects.values_list("backed_up_at", flat=True).first()
