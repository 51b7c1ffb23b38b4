"""The messages of /ws/play/. docs/protocol.md describes them."""

from typing import Annotated, Any, NamedTuple, Self

import msgspec

from game import deals, engine
from game.models import Run
from game.runs.live import LiveRun
from game.runs.queries import is_secret


class Request(msgspec.Struct, tag_field="type", tag=str.lower):
    pass


class Open(Request):
    deal: int | str | None = None
    run: str | None = None


class Ping(Request):
    pass


class RunRequest(Request):
    run: str


class Act(RunRequest):
    seq: Annotated[int, msgspec.Meta(ge=1)]
    action: str


class Restart(RunRequest):
    pass


class Hint(RunRequest):
    pass


class Standing(NamedTuple):
    """What only the database knows about a run, read when it is opened."""

    in_time: bool
    secret: bool

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls(run.in_time, is_secret(run.deal))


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


def full_state(run: LiveRun, standing: Standing) -> dict[str, Any]:
    """The state with all that a page needs to rebuild the run."""
    return state(run) | {
        "deal": deals.public_name(run.deal),
        "actions": run.actions,
        "seen": engine.seen_cards(run.game),
        "ranked": standing.in_time and not run.hinted,
        "secret": standing.secret,
        "hints": not deals.is_race(run.deal),
    }
