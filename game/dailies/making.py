"""Making and storing deals. A server leaves the work to a worker process."""

import asyncio
from collections.abc import Awaitable
from datetime import date, timedelta

from django.utils.translation import gettext_lazy as _

from game import days, engine
from game.models import DailyDeal
from game.models.lookup import newest
from game.realtime import background
from game.realtime.commits import write
from game.realtime.database import read
from game.refusals import Unavailable
from game.solver import jobs
from game.solver.grading import FairDeal, find_deal
from game.solver.pool import Busy, Pool, WorkerDied

DAYS_AHEAD = 14
CHECK_INTERVAL = timedelta(seconds=30)
RACE_GRADES = (1, 3)
# CPU seconds to look for the day's own grade, before the nearest will do.
SECONDS_AHEAD, SECONDS_WHILE_WAITING = 30.0, 1.5
PATIENCE_AHEAD, PATIENCE_WHILE_WAITING = 600, 45
QUEUE_SIZE = 16

# Each has a worker of its own, so that nobody who is waiting queues behind the days ahead.
_ahead = Pool(workers=1, queue_size=0, idle_seconds=10)
_on_demand = Pool(workers=1, queue_size=QUEUE_SIZE)
_in_the_making: dict[date, asyncio.Task[None]] = {}


class NotMade(Exception):
    def __init__(self, day: date) -> None:
        self.day = day


def grade_for(day: date) -> int:
    """From 1 on Monday to 7 on Sunday."""
    return day.isoweekday()


def stored_deck(day: date) -> engine.Deck:
    deal = newest(DailyDeal, day=day.isoformat())
    if deal is None:
        raise NotMade(day)
    return engine.parse_deck(deal.deck)


def ensure(day: date) -> DailyDeal:
    """For commands: makes the day's deal here and now, unless it is stored. Compiles nothing."""
    grade = grade_for(day)
    return DailyDeal.objects.filter(day=day).first() or _store(day, find_deal(grade, grade, SECONDS_WHILE_WAITING))


async def prepare(day: date) -> None:
    """For the server: returns once the day's deal is stored. A crowd that asks at once shares one search."""
    if day not in _in_the_making:
        _in_the_making[day] = background.spawn(_make_now(day))
        _in_the_making[day].add_done_callback(lambda _task: _in_the_making.pop(day))
    await asyncio.shield(_in_the_making[day])


async def fresh_deck() -> tuple[engine.Deck, list[engine.Action]]:
    """A secret, fairly easy deck for a race, and a solution. Raises Unavailable."""
    deal = await _made(_on_demand.run(PATIENCE_WHILE_WAITING, find_deal, *RACE_GRADES, SECONDS_WHILE_WAITING))
    return deal.deck, deal.solution


@background.every(CHECK_INTERVAL.total_seconds())
async def prepare_ahead() -> None:
    if await read(_first_missing_day) and await background.my_turn("dailies", 2 * CHECK_INTERVAL):
        while day := await read(_first_missing_day):
            making = _ahead.run(PATIENCE_AHEAD, jobs.daily_deal, grade_for(day), SECONDS_AHEAD)
            await write(_store, day, await _made(making))


def _first_missing_day() -> date | None:
    wanted = {days.today() + timedelta(days=ahead) for ahead in range(DAYS_AHEAD + 1)}
    return min(wanted.difference(DailyDeal.objects.filter(day__in=wanted).values_list("day", flat=True)), default=None)


async def _make_now(day: date) -> None:
    if not await read(DailyDeal.objects.filter(day=day).exists):
        grade = grade_for(day)
        making = _on_demand.run(PATIENCE_WHILE_WAITING, find_deal, grade, grade, SECONDS_WHILE_WAITING)
        await write(_store, day, await _made(making))


async def _made(making: Awaitable[FairDeal]) -> FairDeal:
    try:
        return await making
    except (Busy, WorkerDied):
        raise Unavailable(_("The server is busy shuffling. Try again in a moment.")) from None


def _store(day: date, deal: FairDeal) -> DailyDeal:
    """Of two processes that made a deal for one day, the first to store it wins."""
    if not engine.replay(deal.deck, deal.solution).position.won:
        raise ValueError(f"the solution for {day} does not win")
    made = deal._asdict() | {"deck": engine.format_deck(deal.deck), "solution": " ".join(deal.solution)}
    return DailyDeal.objects.get_or_create(day=day, defaults=made)[0]
