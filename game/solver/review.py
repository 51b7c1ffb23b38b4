"""Finding the move that lost a game."""

from collections.abc import Callable
from itertools import accumulate
from typing import NamedTuple

from game.engine import Action, Position, play
from game.solver.verdict import SearchResult, Verdict


class LineReview(NamedTuple):
    """Positions are named by the number of moves made. The move that lost is known if `first_lost` follows at once."""

    verdict: Verdict  # of the last position
    last_winnable: int | None  # the last position that is proven winnable
    first_lost: int | None  # the first that is proven lost
    position: Position | None  # the one at `last_winnable`
    solution: list[Action] | None  # from there


def review_line(start: Position, line: list[Action], decide: Callable[[Position], SearchResult]) -> LineReview:
    """Bisects the line: all that comes before a winnable position is winnable, and all after a lost one is lost."""
    positions = list(accumulate(line, play, initial=start))
    answers: dict[int, SearchResult] = {}

    def verdict_at(index: int) -> Verdict:
        if index not in answers:
            answers[index] = decide(positions[index])
        return answers[index].verdict

    def last_where(holds: Callable[[Verdict], bool], low: int, high: int) -> int:
        """It holds at `low` and does not at `high`."""
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if holds(verdict_at(middle)) else (low, middle)
        return low

    end = len(line)
    verdict = verdict_at(end)
    if verdict == Verdict.WINNABLE:
        return LineReview(verdict, end, None, positions[end], answers[end].solution)
    winnable = last_where(lambda found: found == Verdict.WINNABLE, -1, end)
    lost = [index for index, answer in answers.items() if answer.verdict == Verdict.UNWINNABLE]
    first_lost = last_where(lambda found: found != Verdict.UNWINNABLE, winnable, min(lost)) + 1 if lost else None
    # That second bisection may have found a win beyond an undecided position.
    winnable = max((index for index, answer in answers.items() if answer.solution is not None), default=-1)
    if winnable < 0:
        return LineReview(verdict, None, first_lost, None, None)
    return LineReview(verdict, winnable, first_lost, positions[winnable], answers[winnable].solution)
