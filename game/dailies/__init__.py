"""The deal of the day: made ahead from secret randomness, proven winnable, and stored for good."""

import asyncio
from datetime import date, timedelta

from game import days, engine
from game.models import DailyDeal
from game.realtime import background
from game.realtime.commits import write
from game.realtime.database import read
from game.solver.plain import find_win

DAYS_READY = 2
SEARCH_POSITIONS = 2000


class NotMade(Exception):
    def __init__(self, day: date) -> None:
        self.day = day


def stored_deck(day: date) -> engine.Deck:
    deck = DailyDeal.objects.filter(day=day).values_list("deck", flat=True).first()
    if deck is None:
        raise NotMade(day)
    return engine.parse_deck(deck)


def ensure(day: date) -> DailyDeal:
    """For commands: makes the day's deal here and now, unless it is stored."""
    return DailyDeal.objects.filter(day=day).first() or _store(day, *_make())


async def prepare(day: date) -> None:
    """For the server: returns once the day's deal is stored. May raise a Refusal."""
    if not await read(DailyDeal.objects.filter(day=day).exists):
        await write(_store, day, *await asyncio.to_thread(_make))


@background.every(600)
async def prepare_ahead() -> None:
    for ahead in range(DAYS_READY):
        await prepare(days.today() + timedelta(days=ahead))


def _make() -> tuple[engine.Deck, list[str]]:
    while True:
        deck = engine.secret_deck()
        solution = find_win(engine.opening_position(deck), SEARCH_POSITIONS)
        if solution and engine.replay(deck, solution).position.won:
            return deck, solution


def _store(day: date, deck: engine.Deck, solution: list[str]) -> DailyDeal:
    """Of two processes that made a deal for one day, the first to store it wins."""
    made = {"deck": engine.format_deck(deck), "solution": " ".join(solution)}
    return DailyDeal.objects.get_or_create(day=day, defaults=made)[0]
