"""Keeps an outage from costing a racer their win. `ranking` has the wins that it held up share a place."""

from django.db.models import F

from game.contests.outages import WAIT_MS, gaps_among
from game.models import Run
from game.models.outage import Outage
from game.races import lifecycle, limits, rooms
from game.races.models import Race

RECENT_RACES = 200


def note_outage(outage: Outage) -> None:
    """Also for a race that other processes ended before the death of one was noticed."""
    recent = Race.objects.order_by("-pk")[:RECENT_RACES]
    met = {race.pk for race in [*Race.objects.filter(lasted_ms=None), *recent] if _end_of(outage, race) is not None}
    for race in Race.objects.filter(pk__in=met).select_for_update(no_key=True).order_by("pk"):
        if race.has_ended:
            lifecycle.rescore(race)
        elif (end_ms := _end_of(outage, race)) and 0 < end_ms + WAIT_MS - race.time_limit_ms <= limits.MOST_OVERTIME_MS:
            race.time_limit_ms = end_ms + WAIT_MS
            race.save(update_fields=["time_limit_ms"])
            # The new revision outdates the copies that sockets hold.
            Run.objects.filter(deal=race.deal).update(time_limit_ms=race.time_limit_ms, revision=F("revision") + 1)
        if race.played_in_id:
            rooms.announce(race.played_in_id)


def _end_of(outage: Outage, race: Race) -> int | None:
    """By the race's clock. None if the race did not meet it."""
    return next((gap.to_ms for gap in gaps_among([outage], race.starts_at, race.counts_until_ms)), None)
