"""Tells viewers how many are playing and who is near them.

Viewers with as many cards home and the same friends get the same message, which is encoded once.
"""

from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta

from game import clock, days
from game.engine import PACK
from game.models import Player, Run
from game.realtime.feed import Throttle, Viewer, fan_out_variants, give_way
from game.realtime.services import Services
from game.realtime.socket import encode
from leaderboard.live.neighbours import Neighbours
from leaderboard.live.playing import IDLE_SECONDS, CardCounts, NowPlaying, Players
from leaderboard.models import Membership

GAP_SECONDS = 0.5
TICK_SECONDS = 1
# A larger crowd is told less often.
VIEWERS_A_SECOND = 500
FRIENDS_REREAD_SECONDS = 20
NOBODY: frozenset[int] = frozenset()


class CrowdViewer(Viewer):
    player_id: int | None = None


class Crowd:
    def __init__(self, services: Services, playing: NowPlaying) -> None:
        self._read, self._playing = services.read, playing
        self._throttle = Throttle(GAP_SECONDS, TICK_SECONDS)
        self._viewers: set[CrowdViewer] = set()
        # For each viewing player, all the members of their groups, themselves included.
        self._friends: dict[int, frozenset[int]] = {}
        services.scheduler.every(FRIENDS_REREAD_SECONDS, self._forget_friends)
        services.scheduler.every(0, self._refresh)

    def add(self, viewer: CrowdViewer) -> None:
        self._viewers.add(viewer)
        if viewer.player_id:
            self._friends.pop(viewer.player_id, None)
        self._throttle.wake()

    def remove(self, viewer: CrowdViewer) -> None:
        self._viewers.discard(viewer)

    async def _forget_friends(self) -> None:
        self._friends.clear()

    async def _refresh(self) -> None:
        await self._throttle.wait()
        await give_way()
        viewers = list(self._viewers)
        if not viewers:
            return
        friends = dict(self._friends)
        if unknown := {viewer.player_id for viewer in viewers if viewer.player_id} - friends.keys():
            found = await self._read(read_friends, unknown)
            friends |= found
            self._friends.update(found)

        players, unnamed = self._playing.everyone()
        playing = len(players) + unnamed
        if unnamed and (out_of_sight := NOBODY.union(*set(friends.values())) - players.keys()):
            players |= await self._read(read_progress, out_of_sight)
        neighbours = Neighbours(players)
        outlooks = {viewer: _outlook(viewer.player_id or 0, players, friends) for viewer in viewers}
        chosen = {outlook: neighbours.near(*outlook) for outlook in set(outlooks.values())}
        names = (
            await self._read(_read_names, {player for near in chosen.values() for player in near}) if players else {}
        )

        texts = {}
        for (home, circle), near in chosen.items():
            rows = [
                {"player": player, "name": names[player], "friend": player in circle, **players[player]._asdict()}
                for player in near
                if player in names
            ]
            texts[home, circle] = encode({"type": "crowd", "playing": playing, "near": rows})
        await fan_out_variants(((viewer, texts[outlook]) for viewer, outlook in outlooks.items()), "crowd")
        self._throttle.rest(len(viewers) / VIEWERS_A_SECOND)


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


def _outlook(player: int, players: Players, friends: dict[int, frozenset[int]]) -> tuple[int, frozenset[int]]:
    """Someone who is not playing is shown those closest to the finish."""
    return players[player].home if player in players else len(PACK), friends.get(player, NOBODY)
