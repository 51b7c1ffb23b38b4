"""Choosing which of a player's runs of a deal goes on. Each function runs inside a transaction."""

from itertools import groupby

from game import modes
from game.models import Player, Run
from game.players.visitor import Visitor
from game.queries.locks import locked_runs
from game.realtime.bus import publish_on_commit
from game.refusals import Illegal
from game.runs.finding import own_run
from game.runs.pausing import turn_to
from game.runs.signals import RUN_CHANGED


def keep_furthest(one: Player, other: Player) -> None:
    """For two players about to be merged, whose runs are locked: of each deal that both played, one run resumes."""
    shared = Run.objects.filter(
        player__in=[one, other],
        set_aside=False,
        deal__in=one.runs.filter(deal__in=other.runs.values("deal")).values("deal"),
    )
    for _deal, of_deal in groupby(list(shared.order_by("deal", "pk")), lambda run: run.deal):
        runs = list(of_deal)
        latest = {run.player_id: run for run in runs}.values()
        active_at = {run.pk: run.active_at for run in runs}
        turn_to(max(latest, key=_progress).pk, runs)
        # Or a game of long ago would become the one that the player was last busy with.
        for run in runs:
            Run.objects.filter(pk=run.pk).update(active_at=active_at[run.pk])


def take_up(visitor: Visitor, run_key: str) -> Run:
    """Makes an earlier run the one that opening its deal resumes."""
    run = own_run(visitor, run_key)
    mode = modes.of(run)
    if mode.why_not_on_game_page:
        raise Illegal(mode.why_not_on_game_page)
    turn_to(run.pk, locked_runs(run.pk, run.player_id, run.deal))
    publish_on_commit(RUN_CHANGED, {"player": run.player_id, "deal": mode.public_name(run.deal), "from": ""})
    return run


def can_be_taken_up(run: Run) -> bool:
    return run.won_at is None and not modes.of(run).why_not_on_game_page


def _progress(run: Run) -> tuple[int, ...]:
    """A game in progress goes before one that is won, and that before one that was only opened."""
    return run.won_at is None and run.seq > 0, run.most_home, run.moves, run.pk
