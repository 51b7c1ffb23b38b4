"""The dailies on a player's page. They are read from the boards, so a result that is on none does not show."""

from datetime import date
from typing import Any

from django import template

from game import days
from game.models import Player
from game.players import recent
from leaderboard import queries
from leaderboard.medals import MEDAL_NAMES
from leaderboard.ranking.entry_queries import latest_places

register = template.Library()


@register.simple_tag
def dailies_of(player: Player, viewer: Player | None, medals: dict[date, str]) -> dict[str, Any]:
    rows = [
        (day, time_ms, days.is_closed(day) and run_key, place, total, medal, medal and MEDAL_NAMES[medal])
        for day, time_ms, run_key, place, total in latest_places(player.pk, count=recent.LISTED)
        for medal in [medals.get(day)]
    ]
    return {"rows": rows, "record": _record(player, viewer) if viewer and viewer != player else None}


def _record(player: Player, viewer: Player) -> recent.HeadToHead | None:
    """Of the days on which both are on the board: who ranks higher."""
    scores = queries.scores_of_both(player.pk, viewer.pk, count=recent.COUNTED)
    theirs = {day: score for day, player_id, *score in scores if player_id == player.pk}
    return recent.HeadToHead.of(
        1 if score < theirs[day] else -1 for day, player_id, *score in scores if player_id == viewer.pk
    )
