"""Making puzzles ahead of need, in a worker of their own, which like all workers runs at low priority."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Max

from game import clock, days, engine, modes
from game.models import Run
from game.puzzles import limits, store
from game.puzzles.models import ExaminedRun, Puzzle, Standing
from game.realtime.services import Services
from game.runs import journal
from game.solver.pool import STUCK_SECONDS, Pool, WorkerDied
from game.solver.puzzles import making, maps

LEASE = timedelta(minutes=1)


async def keep_in_store(services: Services) -> datetime | None:
    """A job."""
    if not await services.read(_is_low):
        return None
    await services.scheduler.with_lease("puzzles", LEASE, partial(_make_more, services))
    return clock.now() + LEASE


async def look_through_games(services: Services) -> datetime:
    """A job. It runs as a daily closes, since that day's games are no secret from then on."""
    runs = await services.read(_unexamined)
    if runs and not await services.scheduler.with_lease("own-puzzles", LEASE, partial(_examine, services, runs)):
        return clock.now() + LEASE
    return days.closes_at(days.earliest_open())


def _is_low() -> bool:
    """Never on a site where nobody has opened the puzzles."""
    most_tries = Standing.objects.aggregate(most=Max("tries", default=0))["most"]
    return Puzzle.objects.filter(run=None).exists() and store.is_low(most_tries)


async def _make_more(services: Services) -> None:
    made = await Pool(1, 0).run(STUCK_SECONDS, making.batch, limits.MADE_AT_ONCE, secrets.randbits(64))
    await services.write(store.add, made)


def _unexamined() -> list[int]:
    """Lost games in which every card may have been seen. A puzzle shows the whole deck, so the deal must be public."""
    newest = Run.objects.aggregate(pk=Max("pk", default=0))["pk"]
    runs = Run.objects.filter(
        pk__gt=newest - limits.NEWEST_GAMES,
        rules=engine.CLASSIC.name,
        reserve_left__lte=1,
        won_at=None,
        active_at__lt=clock.now() - limits.LEFT_AFTER,
        examined=None,
    )
    rows = runs.order_by("-pk").values_list("pk", "kind", "deal")[: limits.GAMES_A_DAY]
    return [run_id for run_id, kind, deal in rows if not modes.installed[kind].is_secret(deal)]


async def _examine(services: Services, run_ids: list[int]) -> None:
    pool = Pool(1, 0)
    for run_id in run_ids:
        if game := await services.read(_game_of, run_id):
            puzzle = None
            # A game that ends its worker is not tried again.
            with suppress(WorkerDied):
                puzzle = await pool.run(STUCK_SECONDS, making.from_game, game.deck, game.line)
            await services.write(_keep, run_id, puzzle)


def _game_of(run_id: int) -> engine.Game | None:
    run = Run.objects.filter(pk=run_id).first()
    return journal.game_of(run) if run else None


def _keep(run_id: int, puzzle: maps.Puzzle | None) -> None:
    if run := Run.objects.select_for_update(no_key=True).filter(pk=run_id).first():
        ExaminedRun.objects.get_or_create(run=run)
        store.add([puzzle] if puzzle else [], run)
