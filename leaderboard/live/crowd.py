"""Tells viewers how many are playing and who is near them.

Viewers with as many cards home and the same friends get the same message, which is encoded once.
"""

import time
from collections import defaultdict
from collections.abc import Collection, Mapping
from datetime import timedelta
from typing import NamedTuple, TypeAlias

from game import clock, days
from game.engine import PACK
from game.models import Player, Run
from game.realtime.feed import Feed, Message, Viewer
from game.realtime.services import Services
from leaderboard.live.neighbours import Neighbours
from leaderboard.live.playing import IDLE_SECONDS, CardCounts, NowPlaying, Players
from leaderboard.models import Membership

GAP_SECONDS = 0.5
# A larger crowd is told less often.
VIEWERS_A_SECOND = 500
FRIENDS_REREAD_SECONDS = 20
NOBODY: frozenset[int] = frozenset()

# What decides who is near a viewer: their cards home, and their friends.
Viewpoint: TypeAlias = tuple[int, frozenset[int]]


class _Scene(NamedTuple):
    playing: int
    players: Players
    names: dict[int, str]
    # By the id of the viewing player.
    viewpoints: dict[int, Viewpoint]
    near: dict[Viewpoint, list[int]]


class Crowd(Feed[None, _Scene, Viewer]):
    """Its one key is None. No notice tells of a change."""

    reread_seconds = 1
    gives_way = True

    def __init__(self, services: Services, playing: NowPlaying) -> None:
        super().__init__(services)
        self._playing = playing
        # For each viewing player, all the members of their groups, themselves included.
        self._friends: dict[int, frozenset[int]] = {}
        self._friends_expire_at = 0.0

    def follow(self, viewer: Viewer, *keys: None) -> None:
        self._friends.pop(viewer.player_id, None)
        super().follow(viewer, *keys)

    async def read(self, due: Mapping[None, list[Viewer]]) -> dict[None, _Scene]:
        viewing = {viewer.player_id for viewer in due[None]}
        friends = await self._friends_of(viewing - {0})
        players, unnamed = self._playing.everyone()
        playing = len(players) + unnamed
        if unnamed and (out_of_sight := NOBODY.union(*set(friends.values())) - players.keys()):
            players |= await self.services.read(read_progress, out_of_sight)
        neighbours = Neighbours(players)
        viewpoints = {player: _viewpoint(player, players, friends) for player in viewing}
        near = {viewpoint: neighbours.near(*viewpoint) for viewpoint in set(viewpoints.values())}
        names = await self.services.read(_read_names, NOBODY.union(*near.values())) if players else {}
        return {None: _Scene(playing, players, names, viewpoints, near)}

    def variant(self, state: _Scene, viewer: Viewer) -> Viewpoint:
        # A visitor may have become a player since the reading.
        return state.viewpoints.get(viewer.player_id) or state.viewpoints[0]

    def describe(self, state: _Scene, viewer: Viewer) -> dict[str, Message]:
        _home, friends = viewpoint = self.variant(state, viewer)
        near = [
            {"player": pk, "name": state.names[pk], "friend": pk in friends, **state.players[pk]._asdict()}
            for pk in state.near[viewpoint]
            if pk in state.names
        ]
        return {"crowd": {"type": "crowd", "playing": state.playing, "near": near}}

    def gap_seconds(self, viewers: int, sent: int) -> float:
        return max(GAP_SECONDS, viewers / VIEWERS_A_SECOND)

    async def _friends_of(self, player_ids: set[int]) -> dict[int, frozenset[int]]:
        if time.monotonic() >= self._friends_expire_at:
            self._friends, self._friends_expire_at = {}, time.monotonic() + FRIENDS_REREAD_SECONDS
        known = dict(self._friends)
        unknown = player_ids - known.keys()
        found = await self.services.read(read_friends, unknown) if unknown else {}
        self._friends |= found
        return known | found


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


def read_progress(player_ids: Collection[int]) -> Players:
    """Of those who are playing, as far as their stored runs tell."""
    runs = Run.objects.filter(
        player__in=player_ids,
        deal=days.today().isoformat(),
        active_at__gt=clock.now() - timedelta(seconds=IDLE_SECONDS),
        won_at=None,
        stops_at_ms=None,
        set_aside=False,
    )
    rows = runs.values_list("pk", "player", "cards_home", "reserve_left")
    return {player: CardCounts(home, reserve) for _pk, player, home, reserve in sorted(rows)}


def _read_names(player_ids: Collection[int]) -> dict[int, str]:
    return dict(Player.objects.filter(pk__in=player_ids, banned=False).values_list("pk", "name"))


def _viewpoint(player: int, players: Players, friends: dict[int, frozenset[int]]) -> Viewpoint:
    """Someone who is not playing is shown those closest to the finish."""
    return players[player].home if player in players else len(PACK), friends.get(player, NOBODY)
