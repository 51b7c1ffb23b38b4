"""Pausing, resuming and turning back to a run. Each function runs inside a transaction, and can safely run twice.

Of a player's runs of one deal, only the one that they are playing can be paused. Otherwise they could study the cards
in one run while the clock of another stood still.
"""

from game import modes
from game.models import Run
from game.players.visitor import Visitor
from game.queries.locks import locked_runs
from game.queries.runs import mark_active, save_clock
from game.refusals import Illegal, NotFound
from game.runs import timing
from game.runs.finding import own_run
from game.runs.signals import paused_earlier


def pause(
    visitor: Visitor, run_key: str, *, away_ms: int | None, seq: int | None, tab: str, goes_on: bool = False
) -> Run:
    """With `seq`, a tab asks by itself, and gives way to any other that has played or resumed since."""
    run, _in_hand = _locked(visitor, run_key, must_pause=True)
    if seq is None or (run.seq <= seq and run.resumed_by in ("", tab)):
        timing.begin_pause(run, away_ms or 0, goes_on=goes_on)
        _save(run, away_ms)
    return run


def resume(
    visitor: Visitor,
    run_key: str,
    *,
    away_ms: int | None,
    tab: str,
    take_up: bool = False,
    goes_on: bool = False,
    at_ms: int | None = None,
) -> Run:
    """With `take_up`, the player turns back to a run that is set aside, as an action in it would."""
    run, locked = _locked(visitor, run_key, must_pause=True)
    if not run.set_aside:
        if away_ms and away_ms != run.last_away_ms:
            timing.begin_pause(run, away_ms, goes_on=goes_on)
        timing.end_pause(run, away_ms)
    elif take_up:
        timing.turn_to(run.pk, locked, away_ms)
    if at_ms is not None and modes.of(run).page_may_time(run.deal):
        timing.read_as_page(run, at_ms)
    run.resumed_by = tab
    _save(run, away_ms)
    return run


def play_on(visitor: Visitor, run_key: str) -> Run:
    """Comes before an action in a run that is paused or set aside."""
    run, locked = _locked(visitor, run_key, must_pause=False)
    timing.turn_to(run.pk, locked)
    timing.end_pause(run)
    save_clock(run)
    return run


def _save(run: Run, away_ms: int | None) -> None:
    save_clock(run)
    if away_ms and away_ms > timing.COUNTED_MS:
        paused_earlier.send(Run, run=run)


def _locked(visitor: Visitor, run_key: str, *, must_pause: bool) -> tuple[Run, list[Run]]:
    """The run, and a list that also has the player's run in hand of that game."""
    found = own_run(visitor, run_key)
    if must_pause and (reason := modes.of(found).why_no_pause):
        raise Illegal(reason)
    locked = locked_runs(found.pk, found.player_id, found.deal, found.rules)
    for run in locked:
        if run.pk == found.pk:
            mark_active(run)
            return run, locked
    raise NotFound
