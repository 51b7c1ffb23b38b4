"""What a player's page and Play someone ask of races."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from game.queries.prepared import ROW_COUNT, prepared
from game.races.models import Racer, Room


@prepared
def results_of(player_id: int, viewer_id: int | None, *, count: int) -> QuerySet[Racer, tuple[Any, ...]]:
    """The viewer's place comes first. Anyone who may open the page may watch a run that has a place."""
    latest = Racer.objects.filter(player=player_id).order_by("-pk").values("pk")[:count]
    placed = Racer.objects.filter(place__isnull=False)
    in_the_race = placed.filter(race=OuterRef("race"))
    yours, field = in_the_race.filter(player=viewer_id).values("place"), in_the_race.values_list(ROW_COUNT)
    columns = ("place", "race__starts_at", "time_ms", "cards_home", "run__key")
    return placed.filter(pk__in=latest).order_by("-pk").values_list(Subquery(yours), *columns, Subquery(field))


@prepared
def latest_rooms(player_id: int, *, count: int) -> QuerySet[Room]:
    return Room.objects.filter(seats__player=player_id).order_by("-active_at")[:count]
