"""Choosing which of a player's runs of a deal goes on. Each function runs inside a transaction."""

from game import modes
from game.models import Run
from game.players.visitor import Visitor
from game.queries.locks import locked_runs
from game.realtime.bus import publish_on_commit
from game.refusals import Illegal
from game.runs.finding import own_run
from game.runs.signals import RUN_CHANGED
from game.runs.timing import turn_to


def take_up(visitor: Visitor, run_key: str) -> Run:
    """Makes an earlier run the one that opening its deal resumes."""
    run = own_run(visitor, run_key)
    mode = modes.of(run)
    if mode.why_not_on_game_page:
        raise Illegal(mode.why_not_on_game_page)
    turn_to(run.pk, locked_runs(run.pk, run.player_id, run.deal, run.rules))
    publish_on_commit(RUN_CHANGED, {"player": run.player_id, "deal": mode.public_name(run.deal), "from": ""})
    return run


def can_be_taken_up(run: Run) -> bool:
    return run.won_at is None and not modes.of(run).why_not_on_game_page
