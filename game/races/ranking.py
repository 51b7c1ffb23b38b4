"""The order of a race, and its points."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from game.engine import CLASSIC


class Progress(NamedTuple):
    """How far a run has come. The defaults are the opening position, for a racer who has not seen the cards."""

    run_id: int | None = None
    won: bool = False
    elapsed_ms: int = 0
    cards_home: int = 1
    reserve_left: int = CLASSIC.reserve

    @property
    def time_ms(self) -> int | None:
        return self.elapsed_ms if self.won else None

    @property
    def merit(self) -> tuple[int, ...]:
        """Lower is better."""
        return (0, self.elapsed_ms) if self.won else (1, -self.cards_home, self.reserve_left)


class Placing(NamedTuple):
    place: int
    points: int


def counting_run(runs: Iterable[Progress]) -> Progress:
    """Of one racer's runs, oldest first: the earliest win, or else the one on the table."""
    counting = Progress()
    for run in runs:
        if not counting.won or run.merit < counting.merit:
            counting = run
    return counting


def placings(field: Mapping[int, Progress]) -> dict[int, Placing]:
    """Equals share a place. A racer gets a point for each rival beaten, and one for solving the deal."""
    merits = [progress.merit for progress in field.values()]
    placed = {}
    for racer, progress in field.items():
        own = progress.merit
        ahead, behind = sum(merit < own for merit in merits), sum(merit > own for merit in merits)
        placed[racer] = Placing(ahead + 1, behind + progress.won)
    return placed
