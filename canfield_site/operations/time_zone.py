"""Gives a site its time zone at its first start, and keeps a server's calendar up to date."""

import logging
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Max, Min

from game import clock, days
from game.club import zones
from game.models import Run
from game.realtime.services import Services
from leaderboard.models import Result

logger = logging.getLogger(__name__)

# Without Redis no notice of `canfield timezone` reaches the server.
REREAD_AFTER = timedelta(minutes=5)
DAYS_COMPARED = 7
CLOCK_SLACK = timedelta(minutes=1)


def settle() -> None:
    """Raises ImproperlyConfigured if none is stored, and the games were played in another zone than the setting's."""
    if not zones.stored():
        name = zones.first_choice()
        if not fits_recent_games(name):
            raise ImproperlyConfigured(
                f"This site's days have not been running in {name}, so starting could publish an open day's "
                "solution. Set CANFIELD_TIME_ZONE to the zone that the site last ran with. "
                f"If that is {name}, run `canfield timezone {name} --as-before`."
            )
        zones.store_first(ZoneInfo(name))
    zones.refresh()


def fits_recent_games(name: str) -> bool:
    """1.0 and 1.1 stored no zone. But nobody began a daily before its day, and no result was begun after it."""
    latest = Run.objects.order_by("pk").values_list("started_at", flat=True).last()
    if latest is None:
        return True
    calendar = days.Calendar([(days.FIRST_DAY, name)])
    recent = [latest.date() - timedelta(days=back) for back in range(-1, DAYS_COMPARED)]
    for day in recent:
        first = Run.objects.filter(deal=day.isoformat()).aggregate(at=Min("started_at"))["at"]
        last = Result.objects.filter(day=day).aggregate(at=Max("run__started_at"))["at"]
        if (first and calendar.day_of(first + CLOCK_SLACK) < day) or (last and calendar.day_of(last) > day):
            return False
    return True


def describe() -> str:
    calendar = days.calendar()
    current, last = calendar.era_at(clock.now()), calendar.eras[-1]
    coming = "" if last == current else f" From the deal of {last.first_day} on, days end at midnight in {last.zone}."
    return f"A new deal comes at midnight in {current.zone}.{coming}"


def disagreement() -> str:
    """Empty unless the setting names a zone that the site neither has nor is about to have."""
    asked, kept = settings.CANFIELD_TIME_ZONE, days.calendar().eras[-1].zone.key
    if asked in ("", kept):
        return ""
    return (
        f"CANFIELD_TIME_ZONE is {asked}, but that counts only at the first start: the site keeps its stored zone, "
        f"{kept}. To change it from tomorrow on, run `canfield timezone {asked}`. Otherwise remove the setting."
    )


def log() -> None:
    logger.info("%s", describe())
    if text := disagreement():
        logger.warning("%s", text)


async def follow(services: Services) -> datetime:
    """Reads the stored zones again. This also settles a server that `canfield serve` did not start."""
    await services.read(settle)
    return clock.now() + REREAD_AFTER
