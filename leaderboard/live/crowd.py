"""Tells viewers how many are playing and who is near them.

Viewers with as many cards home and the same friends get the same message, which is encoded once.
"""

from collections import defaultdict
from collections.abc import Collection

from game.engine import PACK
from game.models import Player
from game.realtime import background
from game.realtime.database import read
from game.realtime.feed import Pulse, Viewer, fan_out_variants
from game.realtime.socket import encode
from leaderboard.live import presence
from leaderboard.live.neighbours import Neighbours
from leaderboard.models import Membership

GAP_SECONDS = 0.5
TICK_SECONDS = 1
FRIENDS_REREAD_SECONDS = 20
NOBODY: frozenset[int] = frozenset()


class CrowdViewer(Viewer):
    player_id: int | None = None


_pulse = Pulse(GAP_SECONDS, TICK_SECONDS)
_viewers: set[CrowdViewer] = set()
# For each viewing player, all the members of their groups, themselves included.
_friends: dict[int, frozenset[int]] = {}


def add(viewer: CrowdViewer) -> None:
    _viewers.add(viewer)
    if viewer.player_id:
        _friends.pop(viewer.player_id, None)
    _pulse.wake()


def remove(viewer: CrowdViewer) -> None:
    _viewers.discard(viewer)


def read_friends(player_ids: Collection[int]) -> dict[int, frozenset[int]]:
    own = Membership.objects.filter(player__in=player_ids)
    members, groups = defaultdict(list), defaultdict(set)
    for group, player in Membership.objects.filter(group__in=own.values("group")).values_list("group", "player"):
        members[group].append(player)
        groups[player].add(group)
    circles = {player: frozenset(groups[player]) for player in player_ids}
    # Players who are in the same groups share one set.
    friends = {
        circle: frozenset(member for group in circle for member in members[group]) for circle in set(circles.values())
    }
    return {player: friends[circle] for player, circle in circles.items()}


def _read_names(player_ids: Collection[int]) -> dict[int, str]:
    return dict(Player.objects.filter(pk__in=player_ids, banned=False).values_list("pk", "name"))


@background.every(FRIENDS_REREAD_SECONDS)
async def _forget_friends() -> None:
    _friends.clear()


@background.every(0)
async def _refresh() -> None:
    await _pulse.beat()
    viewers = list(_viewers)
    if not viewers:
        return
    friends = dict(_friends)
    if unknown := {viewer.player_id for viewer in viewers if viewer.player_id} - friends.keys():
        found = await read(read_friends, unknown)
        friends |= found
        _friends.update(found)

    players = presence.everyone()
    neighbours = Neighbours(players)
    outlooks = {viewer: _outlook(viewer.player_id or 0, players, friends) for viewer in viewers}
    chosen = {outlook: neighbours.near(*outlook) for outlook in set(outlooks.values())}
    names = await read(_read_names, {player for near in chosen.values() for player in near}) if players else {}

    texts = {}
    for (home, circle), near in chosen.items():
        rows = [
            {"player": player, "name": names[player], "friend": player in circle, **players[player]._asdict()}
            for player in near
            if player in names
        ]
        texts[home, circle] = encode({"type": "crowd", "playing": len(players), "near": rows})
    await fan_out_variants(((viewer, texts[outlook]) for viewer, outlook in outlooks.items()), "crowd")


def _outlook(player: int, players: presence.Players, friends: dict[int, frozenset[int]]) -> tuple[int, frozenset[int]]:
    """Someone who is not playing is shown those closest to the finish."""
    return players[player].home if player in players else len(PACK), friends.get(player, NOBODY)
