"""The order of a race, and its points."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from game.engine import CLASSIC


class RacerResult(NamedTuple):
    """How far a run has come. The defaults are the opening position, for a racer who has not seen the cards."""

    run_id: int | None = None
    won: bool = False
    elapsed_ms: int = 0
    # The most so far, which Undo does not take back.
    cards_home: int = 1
    reserve_left: int = CLASSIC.reserve
    # False for a result that is held or hidden.
    counts: bool = True
    # The start of the outage that may have held up this win. All such wins share a place.
    held_up_from_ms: int | None = None

    @property
    def time_ms(self) -> int | None:
        return self.elapsed_ms if self.won else None

    @property
    def merit(self) -> tuple[int, ...]:
        """Lower is better."""
        if not self.counts:
            return (2,)
        if not self.won:
            return (1, -self.cards_home, self.reserve_left)
        return (0, self.elapsed_ms if self.held_up_from_ms is None else self.held_up_from_ms)


class Placing(NamedTuple):
    place: int
    points: int


def furthest_try(runs: Sequence[RacerResult]) -> RacerResult:
    """Of one racer's runs: the earliest win, or else the one that got furthest."""
    return min(runs, key=lambda run: run.merit, default=RacerResult())


def keeps_place(last: RacerResult, others: Collection[RacerResult]) -> bool:
    """Whether playing on can change no place, for the last racer who still plays."""
    return not last.counts or all(
        other.won or not other.counts or other.cards_home < last.cards_home for other in others
    )


def placings(field: Mapping[int, RacerResult]) -> dict[int, Placing]:
    """Equals share a place. A racer gets a point for each rival beaten, and one for solving the deal."""
    merits = [progress.merit for progress in field.values()]
    placed = {}
    for racer, progress in field.items():
        own = progress.merit
        ahead, behind = sum(merit < own for merit in merits), sum(merit > own for merit in merits)
        placed[racer] = Placing(ahead + 1, behind + (progress.won and progress.counts))
    return placed
