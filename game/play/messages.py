"""The messages of /ws/play/. docs/protocol.md describes them."""

from typing import Annotated, Any, NamedTuple, Self, TypeAlias

import msgspec

from game import engine, modes
from game.models import Run
from game.realtime.requests import Request, RunRequest
from game.refusals import StrOrPromise
from game.runs.live import LiveRun

Milliseconds: TypeAlias = Annotated[int, msgspec.Meta(ge=0, le=1 << 53)]
NewKey: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{16}\Z")]
PlayerId: TypeAlias = Annotated[int, msgspec.Meta(ge=1, le=1 << 53)]
Tab: TypeAlias = Annotated[str, msgspec.Meta(pattern=r"\A[!-~]{0,16}\Z")]


class Open(Request):
    deal: int | str | None = None
    run: str | None = None
    rules: str | None = None
    away: bool = False
    player: PlayerId | None = None


class OfflineRun(Request, tag="offline_run"):
    run: NewKey
    deal: int | str
    rules: str | None = None
    age_ms: Milliseconds = 0
    elapsed_ms: Milliseconds = 0
    player: PlayerId | None = None


class Act(RunRequest):
    seq: Annotated[int, msgspec.Meta(ge=1)]
    action: str
    at_ms: Milliseconds | None = None


class Restart(RunRequest):
    new_run: NewKey | None = None


class Pause(RunRequest):
    away_ms: Milliseconds | None = None
    goes_on: bool = False
    seq: int | None = None
    tab: Tab = ""
    player: PlayerId | None = None


class Resume(RunRequest):
    take_up: bool = False
    away_ms: Milliseconds | None = None
    goes_on: bool = False
    at_ms: Milliseconds | None = None
    tab: Tab = ""


class RunFacts(NamedTuple):
    """What only the database knows about a run, read when it is opened."""

    in_time: bool
    secret: bool
    why_no_moves: "StrOrPromise | None"

    @classmethod
    def of(cls, run: Run) -> Self:
        mode = modes.of(run)
        return cls(run.in_time, mode.is_secret_from_owner(run), mode.why_no_moves(run))


def state(run: LiveRun) -> dict[str, Any]:
    return {
        "type": "state",
        "run": run.key,
        "seq": run.seq,
        "status": "won" if run.won else "playing",
        "elapsed_ms": run.elapsed_ms,
        "paused": run.paused,
        "moves": run.game.moves,
        "hinted": run.hinted,
        "view": engine.view(run.game.position),
    }


def full_state(run: LiveRun, facts: RunFacts) -> dict[str, Any]:
    """The state with all that a page needs to rebuild the run."""
    return state(run) | {
        "player": run.player_id,
        "kind": run.mode.kind,
        "deal": run.mode.public_name(run.deal),
        "rules": run.rules,
        "actions": run.actions,
        "seen": engine.seen_cards(run.game),
        "ranked": facts.in_time and not run.hinted,
        "secret": facts.secret,
        "hints": not run.mode.why_no_hints,
        "can_pause": not run.mode.why_no_pause,
        "stops_at_ms": run.stops_at_ms,
        "stood_ms": run.stood_ms,
        "away_ms": run.last_away_ms,
        "set_aside": run.set_aside,
        "page_may_time": run.page_may_time,
        "shared_clock": run.mode.shared_clock,
    }
