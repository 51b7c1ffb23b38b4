"""Stopping and starting a run's clock. Each function runs inside a transaction, and can safely run twice.

Of a player's runs of one deal, only the one that they are playing can be paused. Otherwise they could study the cards
in one run while the clock of another stood still.
"""

from game import modes
from game.models import Run
from game.players.visitor import Visitor
from game.queries.locks import locked_runs
from game.queries.runs import mark_active, save_clock
from game.refusals import Illegal, NotFound
from game.runs.finding import own_run

# On a run that can rank, the clock runs on this long into each pause, so that short pauses gain nothing.
COUNTED_MS = 10_000


def pause(visitor: Visitor, run_key: str, *, away_ms: int | None, seq: int | None, tab: str) -> Run:
    """With `seq`, a tab asks by itself, and gives way to any other that has played or resumed since."""
    run = _locked(visitor, run_key)
    is_played_elsewhere = seq is not None and (run.seq > seq or run.resumed_by not in ("", tab))
    if _may_pause(run) and not is_played_elsewhere:
        _begin_pause(run, away_ms or 0)
        save_clock(run)
    return run


def resume(visitor: Visitor, run_key: str, *, away_ms: int | None, tab: str, take_up: bool = False) -> Run:
    """With `take_up`, the player turns back to a run that is set aside, as an action in it would."""
    run = _locked(visitor, run_key)
    if away_ms and away_ms != run.last_away_ms and _may_pause(run):
        _begin_pause(run, away_ms)
    _end_pause(run, away_ms)
    run.resumed_by = tab
    save_clock(run)
    if take_up and run.set_aside:
        turn_to(run.pk, locked_runs(run.pk, run.player_id, run.deal, run.rules))
        return _locked(visitor, run_key)
    return run


def turn_to(run_id: int | None, locked: list[Run]) -> None:
    """Sets aside all of these runs but one, which ends their pauses."""
    for run in locked:
        if run.set_aside != (run.pk != run_id):
            mark_active(run)
            _end_pause(run)
            run.set_aside, run.silence_ms = run.pk != run_id, 0
            save_clock(run)


def _locked(visitor: Visitor, run_key: str) -> Run:
    found = own_run(visitor, run_key)
    if reason := modes.of(found).why_no_pause:
        raise Illegal(reason)
    for run in locked_runs(found.pk, found.player_id, found.deal, found.rules):
        if run.pk == found.pk:
            mark_active(run)
            return run
    raise NotFound


def _may_pause(run: Run) -> bool:
    return run.stops_at_ms is None and run.won_at is None and not run.set_aside


def _begin_pause(run: Run, away_ms: int) -> None:
    reading_ms = run.stopwatch().read() - run.paused_ms
    began_at_ms = max(reading_ms - min(away_ms, run.silence_ms), run.elapsed_ms)
    run.stops_at_ms = began_at_ms + _counted_ms(run)
    run.pauses, run.last_away_ms = run.pauses + 1, away_ms


def _end_pause(run: Run, away_ms: int | None = None) -> None:
    """A page that resumed while it was offline says how long the pause really was."""
    if run.stops_at_ms is not None:
        stood_ms = run.stopwatch().read() - run.paused_ms - run.stops_at_ms
        if away_ms is not None:
            stood_ms, run.last_away_ms = min(stood_ms, away_ms - _counted_ms(run)), away_ms
        run.paused_ms += max(stood_ms, 0)
        run.stops_at_ms, run.silence_ms = None, 0


def _counted_ms(run: Run) -> int:
    return COUNTED_MS if run.can_rank else 0
