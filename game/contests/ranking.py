"""The order of a race or of a cup's round, and its points."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from typing import NamedTuple

from game.contests.progress import EntrantProgress


class RacerResult(NamedTuple):
    progress: EntrantProgress
    # False for a result that is held or hidden.
    counts: bool = True
    # The start of the outage that may have held up this win. All such wins share a place.
    held_up_from_ms: int | None = None

    @property
    def won(self) -> bool:
        return self.progress.time_ms is not None

    @property
    def merit(self) -> tuple[int, ...]:
        """Lower is better."""
        if not self.counts:
            return (2,)
        return self.progress.merit if self.held_up_from_ms is None else (0, self.held_up_from_ms)


class Placing(NamedTuple):
    place: int
    points: int


def keeps_place(last: RacerResult, others: Collection[RacerResult]) -> bool:
    """Whether playing on can change no place, for the last racer who still plays."""
    return not last.counts or all(
        other.won or not other.counts or other.progress.cards_home < last.progress.cards_home for other in others
    )


def placings(results: Mapping[int, RacerResult]) -> dict[int, Placing]:
    """Equals share a place. A racer gets a point for each rival beaten, and one for solving the deal."""
    merits = sorted(result.merit for result in results.values())
    placed = {}
    for racer, result in results.items():
        ahead, behind = bisect_left(merits, result.merit), len(merits) - bisect_right(merits, result.merit)
        placed[racer] = Placing(ahead + 1, behind + (result.won and result.counts))
    return placed
