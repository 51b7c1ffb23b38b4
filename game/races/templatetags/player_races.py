"""The races on a player's page. Only an accepted result of a race that has ended has a place."""

from typing import Any

from django import template

from game.models import Player
from game.players import recent
from game.races import queries

register = template.Library()


@register.simple_tag
def races_of(player: Player, viewer: Player | None) -> dict[str, Any]:
    results = queries.results_of(player.pk, viewer.pk if viewer and viewer != player else None, count=recent.COUNTED)
    return {
        "lines": [line for _yours, *line in results[: recent.LISTED]],
        "record": recent.HeadToHead.of(theirs - yours for yours, theirs, *_rest in results if yours),
    }
