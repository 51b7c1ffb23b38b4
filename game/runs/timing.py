"""All that changes a stored run's clock, other than an action. The runs are locked.

A run's clock reads the time since its start, less `paused_ms`, up to `stops_at_ms`. docs/scoring.md has the rules.
"""

from game import limits, modes
from game.models import Run
from game.queries.runs import mark_active, save_clock, tries_of_game
from game.runs.sight import Sight

# On a run that can rank, the clock runs on this long into each pause, so that short pauses gain nothing.
COUNTED_MS = 10_000


def begin_pause(run: Run, away_ms: int, *, goes_on: bool) -> None:
    """The pause began `away_ms` ago, as far as the server can have missed that. The caller saves the run.

    A page that was offline has to end its pause to send the actions that it made before. That pause then `goes_on`,
    and the seconds that it has already cost are not counted again.
    """
    if run.stops_at_ms is not None or run.won_at or run.set_aside:
        return
    reading_ms = run.stopwatch().read() - run.paused_ms
    began_at_ms = max(reading_ms - min(away_ms, run.silence_ms), run.elapsed_ms)
    paid_ms = min(run.paid_ms, away_ms - (reading_ms - began_at_ms)) if goes_on else 0
    run.stops_at_ms = began_at_ms + max(_counted_ms(run) - paid_ms, 0)
    run.pauses += not (goes_on and run.pauses)
    run.last_away_ms, run.paid_ms = away_ms, 0


def end_pause(run: Run, away_ms: int | None = None) -> None:
    """A page that resumed while it was offline says how long the pause really was. The caller saves the run."""
    if run.stops_at_ms is None:
        return
    stopped_at_ms = run.stops_at_ms + run.paused_ms
    stood_ms = run.stopwatch().read() - stopped_at_ms
    if away_ms is not None:
        stood_ms, run.last_away_ms = min(stood_ms, away_ms - _counted_ms(run)), away_ms
    if stood_ms > 0:
        run.paused_ms += stood_ms
        _note_break(run, stopped_at_ms)
        _end_break(run, stopped_at_ms + stood_ms)
    run.paid_ms = min(max(run.stopwatch().read() - run.paused_ms - run.elapsed_ms, 0), _counted_ms(run))
    run.stops_at_ms, run.silence_ms = None, 0


def read_as_page(run: Run, page_ms: int) -> None:
    """For a run that its page may time. That page knows best how long it was away. The caller saves the run."""
    if run.stops_at_ms is None and run.won_at is None:
        run.paused_ms = max(run.stopwatch().read() - max(page_ms, run.elapsed_ms), 0)


def set_aside(run: Run) -> None:
    """The player turns to another try of the deal. If this one can rank, its time goes on with that other's."""
    if run.won_at is None and not modes.of(run).shared_clock:
        if run.can_rank:
            end_pause(run)
        now_ms = run.stopwatch().read()
        if not run.can_rank:
            stops_at_ms = now_ms - run.paused_ms
            run.stops_at_ms = stops_at_ms if run.stops_at_ms is None else min(run.stops_at_ms, stops_at_ms)
        _note_break(run, now_ms if run.stops_at_ms is None else run.stops_at_ms + run.paused_ms)
    run.set_aside, run.silence_ms = True, 0
    save_clock(run)


def turn_to(run_id: int | None, locked: list[Run], away_ms: int | None = None) -> None:
    """Sets aside all of these runs but one, whose clock goes on if it was set aside."""
    for run in locked:
        if run.pk != run_id and not run.set_aside:
            set_aside(run)
    for run in locked:
        if run.pk == run_id and run.set_aside:
            _take_back(run, away_ms)


def _take_back(run: Run, away_ms: int | None) -> None:
    mark_active(run)
    if run.stops_at_ms is not None:
        end_pause(run, away_ms)
    elif run.won_at is None and not modes.of(run).shared_clock:
        sight, now_ms = Sight(tries_of_game(run.player_id, run.deal, run.rules)), run.stopwatch().read()
        start = sight.start_of[run.pk]
        run.paused_ms = now_ms - max(sight.ms_between(start, start + now_ms), run.elapsed_ms)
    _end_break(run, run.stopwatch().read())
    run.set_aside, run.silence_ms = False, 0
    save_clock(run)


def _note_break(run: Run, at_ms: int) -> None:
    if len(run.breaks) % 2 == 0 and len(run.breaks) < 2 * limits.BREAKS_PER_RUN:
        run.breaks = [*run.breaks, at_ms]


def _end_break(run: Run, at_ms: int) -> None:
    if len(run.breaks) % 2:
        run.breaks = [*run.breaks, at_ms]


def _counted_ms(run: Run) -> int:
    return COUNTED_MS if run.can_rank else 0
