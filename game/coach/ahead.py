"""The review of a closed day: which try it is of, and working it out before its player comes back."""

from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial

from django.db.models import F, QuerySet

from game import clock, days, engine
from game.coach import limits, tries
from game.coach.coach import Coach
from game.coach.waiting_line import Priority
from game.models import Run
from game.realtime.services import Services
from game.refusals import NotFound
from game.runs import journal
from game.solver.pool import Busy, WorkerDied

LEASE = timedelta(minutes=5)


def best_tries(day: date) -> QuerySet[Run]:
    """The tries begun on that day: the first win first, and else the one that got furthest."""
    runs = Run.objects.filter(deal=day.isoformat(), seq__gt=0, started_at__lt=days.ends_at(day))
    return runs.order_by(F("won_at").asc(nulls_last=True), "-most_home", "-pk")


async def review_last_day(services: Services, coach: Coach) -> datetime:
    """A job. It stands last in the coach's line, so it gives way to whoever asks."""
    day = days.earliest_open() - timedelta(days=1)
    runs = await services.read(_unreviewed, day)
    if runs and not await services.scheduler.with_lease("reviews", LEASE, partial(_review, services, coach, runs)):
        return clock.now() + LEASE
    return days.closes_at(day + timedelta(days=1))


async def _review(services: Services, coach: Coach, run_ids: list[int]) -> None:
    for run_id in run_ids:
        # Its player can still ask for a review that fails here.
        with suppress(Busy, WorkerDied, NotFound), coach.line.standing_in(coach.line.join(Priority.AHEAD)):
            await coach.reviews.analyse(services, run_id, *await services.read(_played, run_id))


def _unreviewed(day: date) -> list[int]:
    runs = best_tries(day)
    players = runs.order_by("player").values("player").distinct()[: limits.REVIEWS_AHEAD]
    rows = runs.filter(player__in=players).reverse().values_list("player", "pk", "seq", "analysis__seq")
    best = {player: (run_id, seq == reviewed_seq) for player, run_id, seq, reviewed_seq in rows}
    return [run_id for run_id, is_reviewed in best.values() if not is_reviewed]


def _played(run_id: int) -> tuple[int, engine.Game]:
    run = tries.run_with(run_id)
    return run.seq, journal.game_of(run)
