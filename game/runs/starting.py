"""Opening, restarting and marking runs. Each function runs inside a transaction, and can safely run twice."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game import clock, dailies, deals, engine, limits, metrics
from game.deals import Deal
from game.models import Player, Run
from game.models.lookup import locked_player, newest
from game.models.prepared import execute, insert
from game.players.visitor import Visitor
from game.races.deals import race_deal
from game.refusals import Illegal
from game.runs.queries import latest_run, own_run
from game.runs.signals import run_started

TOO_MANY_RUNS = _("You have started a great many games. Try again in an hour.")


def open_deal(visitor: Visitor, key: str) -> Run:
    """The player's latest run of the deal, or a first one. Raises dailies.NotMade for a day that has no deal yet."""
    if visitor.player and (run := latest_run(visitor.player, key)):
        return _touch(run)
    deal = _deal(key, visitor)
    if visitor.player is None and visitor.store_player():
        return _start(visitor, visitor.ensure_player(), key, deal)
    # Locked, so that the player's tabs cannot each start a run.
    player = locked_player(visitor.ensure_player().pk)
    return latest_run(player, key) or _start(visitor, player, key, deal)


def open_run(visitor: Visitor, run_key: str) -> Run:
    return _touch(own_run(visitor, run_key))


def restart(visitor: Visitor, run_key: str) -> Run:
    run = own_run(visitor, run_key)
    player = locked_player(run.player_id)
    if successor := newest(Run, restart_of_id=run.pk):
        return _touch(successor)
    deal = _deal(run.deal, visitor) if deals.is_race(run.deal) else Deal(engine.parse_deck(run.deck))
    return _start(visitor, player, run.deal, deal, restart_of=run)


def mark_hinted(visitor: Visitor, run_key: str) -> Run:
    """Marks the run for good. A won run keeps its standing, since no hint can help it any more."""
    run = own_run(visitor, run_key)
    if deals.is_race(run.deal):
        raise Illegal(_("There are no hints in a race."))
    Run.objects.filter(pk=run.pk, hinted_at=None, won_at=None).update(hinted_at=clock.now())
    run.refresh_from_db()
    return run


def _deal(key: str, visitor: Visitor) -> Deal:
    if deals.is_race(key):
        return race_deal(key, visitor.player)
    if day := deals.day_of_deal(key):
        return Deal(dailies.stored_deck(day))
    return Deal(engine.numbered_deck(int(key)))


def _touch(run: Run) -> Run:
    execute("UPDATE game_run SET active_at = %s WHERE id = %s", clock.now(), run.pk)
    return run


def _start(visitor: Visitor, player: Player, key: str, deal: Deal, restart_of: Run | None = None) -> Run:
    limits.NEW_RUNS_PER_PLAYER.spend(player.pk, TOO_MANY_RUNS)
    limits.NEW_RUNS_PER_ADDRESS.spend(visitor.address, TOO_MANY_RUNS)
    start = deal.clock_start or clock.instant()
    run = Run(
        player=player,
        deal=key,
        deck=engine.format_deck(deal.deck),
        restart_of=restart_of,
        started_at=start.at,
        start_boot=start.boot,
        start_uptime_ms=start.uptime_ms,
        time_limit_ms=deal.time_limit_ms,
    )
    insert(run)
    run_started.send(Run, run=run)
    transaction.on_commit(metrics.RUNS.inc)
    return run
