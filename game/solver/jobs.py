"""What worker processes do. The web process imports this to name a job, so the solver is imported only to run one."""

import math
import secrets
import time
from collections.abc import Iterable, Iterator

from game.engine import LAST_DEAL_NUMBER, Action, Deck, Position, numbered_deck, opening_position
from game.solver import grading
from game.solver.review import LineReview, review_line
from game.solver.verdict import SearchResult, Verdict

# A person will follow these solutions, so they get more shortening than a benchmark's.
# Counted in positions, so that a deal gets the same solution on a busy machine.
SHORTENING_POSITIONS, SHORTENING_WIDTH = 250_000, 256
SECONDS_PER_CANDIDATE = 0.1
# A level spans several grades, and its player is waiting, so fewer tries than a daily gets will do.
TRIES_FOR_A_LEVEL = 80


def solve(position: Position, seconds: float) -> SearchResult:
    from game.solver.search import Search

    answer = Search(seconds).decide(position)
    return answer._replace(solution=_polished(position, answer.solution)) if answer.solution else answer


def review(start: Position, line: list[Action], seconds_per_position: float, seconds: float) -> LineReview:
    from game.solver.search import Search, warm_up

    warm_up()
    deadline = time.thread_time() + seconds

    def decide(position: Position) -> SearchResult:
        # Even when time is short, easy positions are still decided.
        return Search(min(seconds_per_position, max((deadline - time.thread_time()) / 2, 0.02))).decide(position)

    found = review_line(start, line, decide)
    if not (found.position and found.solution):
        return found
    return found._replace(solution=_polished(found.position, found.solution))


def review_with_par(
    start: Position, line: list[Action], seconds_per_position: float, seconds: float
) -> tuple[LineReview, int | None]:
    """The review, and the length of the solver's own win of the whole deal."""
    found = review(start, line, seconds_per_position, seconds)
    if found.solution is None:
        return found, None
    solution = solve(start, seconds_per_position).solution or _polished(
        start, line[: found.last_winnable] + found.solution
    )
    return found, len(solution)


def winnable_number() -> int:
    from game.solver.search import Search

    return next(
        number
        for number in _random_numbers()
        if Search(SECONDS_PER_CANDIDATE).decide(opening_position(numbered_deck(number))).verdict == Verdict.WINNABLE
    )


def graded_number(level: grading.Level, seconds: float, numbers: Iterable[int] = ()) -> tuple[int, grading.FairDeal]:
    """A numbered deal that the simulated player has won, of this level unless the CPU seconds ran out."""
    number_of: dict[Deck, int] = {}

    def decks() -> Iterator[Deck]:
        for number in numbers or _random_numbers():
            number_of[deck := numbered_deck(number)] = number
            yield deck

    deal = grading.nearest_deal(*grading.GRADES_OF[level], seconds, decks(), TRIES_FOR_A_LEVEL)
    return number_of[deal.deck], deal


def daily_deal(grade: int, seconds: float) -> grading.FairDeal:
    deal = grading.find_deal(grade, grade, seconds)
    return deal._replace(solution=_polished(opening_position(deal.deck), deal.solution))


def _random_numbers() -> Iterator[int]:
    while True:
        yield 1 + secrets.randbelow(LAST_DEAL_NUMBER)


def _polished(position: Position, solution: list[Action]) -> list[Action]:
    from game.solver.search import Search

    search = Search(math.inf, positions=SHORTENING_POSITIONS)
    return search.shorten(position, search.shorten(position, solution), SHORTENING_WIDTH)
