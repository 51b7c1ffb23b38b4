"""Which modes are worth asking what waits for a player."""

from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from game import modes
from game.models import Player
from game.queries.prepared import prepared


@prepared
def signs_of_waiting(player_id: int, now: datetime, *, kinds: tuple[str, ...]) -> QuerySet[Player, tuple[Any, ...]]:
    signs = (modes.installed[kind].may_have_waiting(player_id, now) for kind in kinds)
    return Player.objects.filter(pk=player_id).values_list(*signs)
