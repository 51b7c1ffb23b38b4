"""A cup as others may see it, read in a fixed number of queries. Nothing here is secret but the viewer's own heat."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Q
from django.utils.functional import cached_property

from game import clock
from game.contests.models import Status
from game.contests.progress import EntrantProgress, read_progress
from game.contests.ranking import RacerResult, placings
from game.cups import audience, lifecycle
from game.cups.models import Cup, Heat, Play

Row: TypeAlias = dict[str, Any]


class CurrentPlay(NamedTuple):
    heat: Heat
    gave_up: bool
    time_ms: int | None
    status: str


@dataclass
class CupState:
    cup: Cup
    # By player, in the order of their ranks.
    standings: dict[int, Row]
    champions: list[int]
    removed: set[int]
    heats: list[Heat]
    # By player: of the heats that run or count down.
    plays: dict[int, CurrentPlay]

    @property
    def live_heat(self) -> Heat | None:
        return None if self.cup.is_open else next(iter(self.heats), None)

    @cached_property
    def phase(self) -> str:
        if self.cup.has_ended:
            return "ended"
        if self.cup.is_open:
            return "playing" if self.cup.begun else "waiting"
        if (heat := self.live_heat) and is_dealt(heat):
            return "playing"
        return "between" if (heat.round.number > 1 if heat else self.cup.begun) else "waiting"

    @property
    def round_number(self) -> int:
        """Of the round that is being played, or else of the last that was."""
        if heat := self.live_heat:
            return heat.round.number - (self.phase != "playing")
        return self.cup.round_count if self.cup.has_ended else 0

    @property
    def is_due(self) -> bool:
        due_at = self.cup.due_at
        return due_at is not None and (due_at <= clock.now() or any(heat.is_overdue for heat in self.heats))


def is_dealt(heat: Heat) -> bool:
    return heat.clock_ms >= 0 and bool(heat.round.deck)


def read_cup(cup: Cup) -> CupState:
    # The heats come first, so that no round is seen to have ended without its points.
    heats = {heat.pk: heat for heat in lifecycle.running_heats(cup)}
    names, entries = audience.names_in(cup), cup.entries.filter(player__banned=False).order_by("pk")
    rows = list(entries.values_list("rank", "player", "player__name", "points", "champion", "removed"))
    # A latecomer has no rank until the next round has been scored.
    last = sum(rank is not None for rank, *_rest in rows) + 1
    standings: list[Row] = [
        {"rank": rank or last, "name": names.get(player_id, name), "player": player_id, "points": points}
        for rank, player_id, name, points, _champion, removed in rows
        if not removed
    ]
    plays = Play.objects.filter(heat__in=heats).values_list("player", "heat", "gave_up", "time_ms", "status")
    return CupState(
        cup,
        {row["player"]: row for row in sorted(standings, key=itemgetter("rank"))},
        [player_id for _rank, player_id, *_rest, champion, _removed in rows if champion and cup.has_ended],
        {player_id for _rank, player_id, *_rest, removed in rows if removed},
        list(heats.values()),
        {play[0]: CurrentPlay(heats[play[1]], *play[2:]) for play in plays},
    )


def read_results(state: CupState, most: int) -> list[Row]:
    """Of each round that has ended, the first so many places and what is held or hidden."""
    plays = Play.objects.filter(Q(place__lte=most) | Q(place=None), round__cup=state.cup, round__ended=True)
    columns = ("round__number", "place", "player", "points", "time_ms", "cards_home", "status", "run__key")

    def described(rows: Iterator[tuple[Any, ...]]) -> Iterator[Row]:
        for _number, place, player_id, points, time_ms, home, status, run_key in rows:
            if standing := state.standings.get(player_id):
                result = {"place": place, "points": points, "time_ms": time_ms, "home": home, "status": status}
                replay = {"played": run_key is not None, "run": run_key if place else None}
                yield {"player": player_id, "name": standing["name"], **result, **replay}

    rows = sorted(plays.values_list(*columns), key=lambda row: (row[0], row[1] is None, row[1], row[2]))
    return [{"round": number, "rows": [*described(same)][:most]} for number, same in groupby(rows, itemgetter(0))]


def read_runners(state: CupState) -> dict[int, Row]:
    """How far each has come in a live round, by player and in order. In an open cup that is a secret."""
    if (heat := state.live_heat) is None:
        return {}
    progress = read_progress([heat.round.deal]).get(heat.round.deal, {})
    results = {
        player_id: RacerResult(progress.get(player_id, EntrantProgress()), play.status == Status.ACCEPTED)
        for player_id, play in state.plays.items()
        if player_id in state.standings
    }
    return {
        player_id: {
            "id": player_id,
            "name": state.standings[player_id]["name"],
            "place": placing.place,
            "home": results[player_id].progress.cards_home,
            "reserve": results[player_id].progress.reserve_left,
            "time_ms": state.plays[player_id].time_ms,
            "gave_up": state.plays[player_id].gave_up,
            "status": state.plays[player_id].status,
        }
        for player_id, placing in sorted(placings(results).items(), key=lambda item: (item[1].place, item[0]))
    }


def read_sitters(state: CupState) -> set[int]:
    """Those who have begun their sitting in an open cup."""
    plays = Play.objects.filter(round__cup=state.cup, round__number=1)
    return set(plays.values_list("player", flat=True)) & state.standings.keys() if state.cup.is_open else set()
