"""Who won the weeks and months that are over, on First solve, on the site and in groups."""

from typing import Any, NamedTuple

from game.models import Player
from game.players import recent
from leaderboard import queries
from leaderboard.standings.periods import Period


class Trophy(NamedTuple):
    period: Period
    # These are None for the whole site.
    group_key: str | None
    group_name: str | None
    # False where the viewer has left the group.
    can_open: bool


def trophies_of(player: Player, viewer: Player | None, most: int | None = recent.COUNTED) -> list[Trophy]:
    """The newest first. What was won in a group shows to its members, and to the winner also after leaving."""
    won = queries.periods_won(player.pk, viewer.pk if viewer else None, is_own=viewer == player, most=most)
    return [Trophy(Period.named(name), *rest) for name, *rest in won]


def export(player: Player, **_: Any) -> dict[str, Any]:
    trophies = trophies_of(player, player, most=None)
    return {"trophies": [{"period": str(one.period), "group": one.group_name} for one in trophies]}
