"""The messages of /ws/play/. docs/protocol.md describes them."""

from typing import Annotated, Any, NamedTuple, Self

import msgspec

from game import engine, modes
from game.models import Run
from game.realtime.requests import Request, RunRequest
from game.runs.live import LiveRun


class Open(Request):
    deal: int | str | None = None
    run: str | None = None


class Act(RunRequest):
    seq: Annotated[int, msgspec.Meta(ge=1)]
    action: str


class Restart(RunRequest):
    pass


class RunFacts(NamedTuple):
    """What only the database knows about a run, read when it is opened."""

    in_time: bool
    secret: bool

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(run.in_time, modes.of(run).is_secret(run.deal))


def state(run: LiveRun) -> dict[str, Any]:
    won = run.won
    return {
        "type": "state",
        "run": run.key,
        "seq": run.seq,
        "status": "won" if won else "playing",
        "elapsed_ms": run.last_action_ms if won else run.stopwatch.read(),
        "moves": run.game.moves,
        "hinted": run.hinted,
        "view": engine.view(run.game.position),
    }


def full_state(run: LiveRun, facts: RunFacts) -> dict[str, Any]:
    """The state with all that a page needs to rebuild the run."""
    return state(run) | {
        "kind": run.mode.kind,
        "deal": run.mode.public_name(run.deal),
        "actions": run.actions,
        "seen": engine.seen_cards(run.game),
        "ranked": facts.in_time and not run.hinted,
        "secret": facts.secret,
        "hints": not run.mode.why_no_hints,
        "shared_clock": run.mode.shared_clock,
    }
