"""The messages of /ws/duel/. docs/protocol.md describes them. None holds a card or a move."""

from typing import TypeAlias

import msgspec
from django.utils.translation import gettext as _

from game.contests.consumer import GiveUp
from game.contests.models import Status
from game.duels import ladder, limits
from game.duels.models import Duel, Duelist, DuelOutcome, DuelResult, Opponent, Unrated
from game.duels.state import DuelState
from game.duels.timelines import Timeline
from game.models import Player
from game.realtime.feed import Message
from game.realtime.requests import Ping, Request


class Find(Request):
    pass


class Cancel(Request):
    pass


class MakeChallenge(Request, tag="challenge"):
    rematch: str | None = None


class PlayBot(Request, tag="play_bot"):
    level: int


class Accept(Request):
    deal: str


DuelRequest: TypeAlias = Find | GiveUp | Cancel | MakeChallenge | PlayBot | Accept | Ping

REQUESTS: msgspec.json.Decoder[DuelRequest] = msgspec.json.Decoder(DuelRequest)

IDLE: Message = {"type": "idle"}


def describe_search(*, is_challenge: bool) -> Message:
    unknown = dict.fromkeys(["deal", "clock_ms", "opponent", "you", "result", "after"])
    return unknown | {
        "type": "duel",
        "phase": "searching",
        "limit_ms": limits.TIME_LIMIT_MS,
        "rated": False,
        "unrated": Unrated.FRIEND if is_challenge else None,
        "challenge": is_challenge,
    }


def describe_duel(state: DuelState, own: Duelist, *, latest: bool = False) -> Message:
    """The meeting that the player took part in. With `latest`, the one that their recording had since, if any."""
    outcomes = [outcome for outcome in state.outcomes if outcome.duelist_id == own.pk]
    outcome = outcomes[-1 if latest else 0] if outcomes else None
    against = outcome.against if outcome else own.against
    clock_ms = own.clock_ms if own.lasted_ms is None else own.lasted_ms
    timeline, rival = state.timeline_of(own), state.rival_timeline(own, against)
    unrated = outcome.unrated if outcome else Unrated.BOT if against == Opponent.BOT else state.unrated
    # Once it has ended, how a recording or a bot went on is no secret.
    shown = rival if own.has_ended or rival is None else rival.until(clock_ms)
    return {
        "type": "duel",
        "phase": "ended" if own.has_ended else "countdown" if clock_ms < 0 else "playing",
        "deal": state.duel.deal,
        "clock_ms": clock_ms,
        "limit_ms": limits.TIME_LIMIT_MS,
        "opponent": _opponent(state, own, against, outcome) | _progress(shown or Timeline()) if against else None,
        "you": _progress(timeline),
        "result": outcome and outcome.result,
        "rated": not unrated,
        "unrated": unrated or None,
        "challenge": state.duel.is_challenge,
        "after": _after(state, own, outcome, rival) if own.has_ended else None,
    }


def opponent_name(against: str, person: Player | None, duel: Duel) -> str:
    if against == Opponent.BOT:
        return ladder.rung_of(duel.bot_rating).label
    return person.name if person and not person.banned else _("Former player")


def _opponent(state: DuelState, own: Duelist, against: str, outcome: DuelOutcome | None) -> Message:
    other = None if against == Opponent.BOT else state.other_person(own)
    is_beaten = outcome is not None and outcome.result == DuelResult.WON and own.status == Status.ACCEPTED
    return {
        "kind": against,
        "name": opponent_name(against, other.player if other else None, state.duel),
        "id": other and other.player_id,
        "rating": _rating_then(state, other, outcome) if other else state.duel.bot_rating,
        "away": bool(other and other.away and not other.has_ended),
        "bot": ladder.describe(state.duel, is_beaten=is_beaten) if against == Opponent.BOT else None,
    }


def _rating_then(state: DuelState, other: Duelist, outcome: DuelOutcome | None) -> int:
    return round(outcome.opponent_mu) if outcome else state.ratings[other.player_id].number


def _progress(timeline: Timeline) -> Message:
    _ms, home, reserve = timeline.trace[-1]
    quit_by = {"gave_up": timeline.gave_up_ms is not None, "stopped": timeline.stopped_ms is not None}
    return {"home": home, "reserve": reserve, "time_ms": timeline.time_ms} | quit_by


def _after(state: DuelState, own: Duelist, outcome: DuelOutcome | None, rival: Timeline | None) -> Message:
    duel, rating, other = state.duel, state.ratings[own.player_id], state.other_person(own)
    rival_replay = _replay(other) if other and other.status == Status.ACCEPTED and not other.player.banned else None
    met_later = duel.met_at is not None and own.against not in (Opponent.LIVE, Opponent.RECORDED)
    # Whoever took it has since been deleted, or has turned out to be the same player.
    is_void = met_later and not (other or outcome)
    if outcome and outcome.against == Opponent.BOT:
        met_later = False
        rival_replay = f"{duel.get_absolute_url()}bot/"
    return {
        "ending": outcome and outcome.ending,
        "rating": rating.number if outcome is None or outcome.rating_after is None else outcome.rating_after,
        "provisional": rating.provisional,
        "change": outcome and outcome.rating_change,
        "traces": {"you": own.trace, "opponent": rival and rival.trace},
        "replays": {"you": _replay(own), "opponent": rival_replay},
        "run": own.run and own.run.key,
        "met_later": met_later and not is_void,
        "closed": "void" if is_void else duel.closed or None,
        "waits_until": duel.waits_until if duel.is_waiting else None,
        "invited": duel.invited.name if duel.invited and duel.is_waiting else None,
    }


def _replay(duelist: Duelist) -> str | None:
    return f"/replay/{duelist.run.key}/" if duelist.run else None
