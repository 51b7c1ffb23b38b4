"""The races on a player's page. Only an accepted result of a race that has ended has a place."""

from typing import Any

from django import template
from django.db.models import Count, OuterRef, QuerySet, Subquery

from game.models import Player
from game.players import recent
from game.races.models import Racer
from game.replays.access import can_watch

register = template.Library()


@register.simple_tag
def races_of(player: Player, viewer: Player | None) -> dict[str, Any]:
    results = recent.latest(player.racers.all()).filter(place__isnull=False)
    listed = [*results.select_related("race", "run")[: recent.LISTED]]
    in_those = Racer.objects.filter(race__in=[racer.race_id for racer in listed])
    fields = dict(in_those.values_list("race").annotate(Count("place")))
    return {
        "lines": [(racer, fields.get(racer.race_id), racer.run and can_watch(viewer, racer.run)) for racer in listed],
        "record": _record(results, viewer) if viewer and viewer != player else None,
    }


def _record(results: QuerySet[Racer], viewer: Player) -> recent.Record | None:
    own_place = viewer.racers.filter(race=OuterRef("race")).values("place")
    places = results.values_list("place", Subquery(own_place))
    return recent.Record.of(theirs - yours for theirs, yours in places if theirs and yours)
