from typing import Any

from django import template

from game.models import Player
from game.races import limits, queries

register = template.Library()

LISTED = 8


@register.simple_tag
def room_choices(player: Player | None) -> dict[str, Any]:
    return {
        "time_limits": limits.TIME_LIMITS_MINUTES,
        "usual_time_limit": limits.USUAL_TIME_LIMIT_MINUTES,
        "rooms": queries.latest_rooms(player.pk, count=LISTED) if player else [],
    }
