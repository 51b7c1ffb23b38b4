"""The messages of /ws/races/CODE/. docs/protocol.md describes them. None holds a card or a move."""

from datetime import datetime
from typing import Any, TypeAlias

import msgspec

from game.contests.consumer import GiveUp
from game.contests.ranking import placings
from game.models import Player
from game.races.models import Seat
from game.races.state import RaceState, RoomState
from game.realtime.requests import Ping, Request


class Join(Request):
    pass


class Leave(Request):
    pass


class Ready(Request):
    ready: bool = True


class Limit(Request):
    minutes: int


class Start(Request):
    pass


class End(Request):
    pass


RoomRequest: TypeAlias = Join | Leave | Ready | Limit | Start | GiveUp | End | Ping

REQUESTS: msgspec.json.Decoder[RoomRequest] = msgspec.json.Decoder(RoomRequest)


def describe_room(state: RoomState) -> dict[str, Any]:
    """All but the race's clock, which differs every time."""
    return {
        "type": "room",
        "code": state.room.code,
        "phase": _phase(state),
        "minutes": state.room.time_limit_minutes,
        "host": state.host_id,
        "deserted": state.is_deserted,
        "podium": state.shows_podium,
        "players": [_describe_seat(seat, state.now) for seat in state.seats],
        "race": _describe_race(state.latest) if state.latest else None,
    }


def _phase(state: RoomState) -> str:
    if state.running:
        return "countdown" if state.running.race.clock_ms < 0 else "racing"
    return "dealing" if state.wants_to_start and not state.shows_podium else "waiting"


def _person(player: Player) -> dict[str, Any]:
    return {"id": player.pk, "name": player.name, "guest": player.is_guest}


def _describe_seat(seat: Seat, now: datetime) -> dict[str, Any]:
    whereabouts = {"present": seat.is_present(now), "expected": seat.is_expected(now)}
    return _person(seat.player) | whereabouts | {"ready": seat.ready, "score": seat.score}


def _describe_race(state: RaceState) -> dict[str, Any]:
    race, placed = state.race, placings(state.results)
    racers = []
    for racer in sorted(state.racers, key=lambda racer: (placed[racer.player_id].place, racer.pk)):
        progress = state.results[racer.player_id].progress
        racers.append(
            _person(racer.player)
            | {
                "place": placed[racer.player_id].place,
                "home": progress.cards_home,
                "reserve": progress.reserve_left,
                "time_ms": progress.time_ms,
                "gave_up": racer.gave_up and progress.time_ms is None,
                "status": racer.status,
                "points": racer.points,
                "replay": f"/replay/{racer.run.key}/" if racer.run and racer.place else None,
            }
        )
    return {
        "deal": race.deal,
        "number": race.number,
        "limit_ms": race.time_limit_ms,
        "ended": race.has_ended,
        "ending": race.ending or None,
        "settled": state.is_settled,
        "outage_ms": state.outage_ms,
        "racers": racers,
    }
