"""Who won the weeks and months that are over, on First solve, on the site and in groups."""

from typing import Any, NamedTuple

from django.db.models import F, Q

from game.models import Player
from game.players import recent
from leaderboard.models import BoardName, Group
from leaderboard.standings.periods import Period


class Trophy(NamedTuple):
    period: Period
    group: Group | None
    # False where the viewer has left the group.
    can_open: bool

    @property
    def key(self) -> str:
        return f"{self.period} {self.group.key}" if self.group else str(self.period)


def trophies_of(player: Player, viewer: Player | None, most: int | None = recent.COUNTED) -> list[Trophy]:
    """The newest first. What was won in a group shows to its members, and to the winner also after leaving."""
    viewers_groups = set(viewer.memberships.values_list("group", flat=True)) if viewer else set()
    won = player.periods_won.filter(board=BoardName.FIRST, season=None).select_related("group").defer("points")
    if viewer != player:
        won = won.filter(Q(group=None) | Q(group__in=viewers_groups))
    return [
        Trophy(Period.named(stored.name), stored.group, stored.group is None or stored.group_id in viewers_groups)
        for stored in won.order_by("-last_day", "-first_day", F("group").asc(nulls_first=True))[:most]
    ]


def export(player: Player, **_: Any) -> dict[str, Any]:
    trophies = trophies_of(player, player, most=None)
    return {"trophies": [{"period": str(one.period), "group": one.group and one.group.name} for one in trophies]}
