"""Lays out a rating's history as a line, with one step for each rated duel."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any, NamedTuple

# The plot's edges, within the viewBox of duels/_player.html.
LEFT, RIGHT, TOP, BOTTOM = 34, 314, 8, 96
GRID_STEP = 50


class Chart(NamedTuple):
    ratings: list[int]
    points: list[tuple[int, int]]
    grid: list[tuple[int, int]]
    since: datetime
    until: datetime

    @property
    def line(self) -> str:
        """The points as SVG takes them."""
        return " ".join(f"{x},{y}" for x, y in self.points)


def chart_of(rated: Sequence[Any]) -> Chart | None:
    """The outcomes come oldest first. The line starts at the rating before the first of them."""
    if not rated:
        return None
    ratings = [outcome.rating_after or 0 for outcome in rated]
    ratings.insert(0, ratings[0] - (rated[0].rating_change or 0))
    lowest = min(ratings) // GRID_STEP * GRID_STEP
    half = ((max(ratings) - lowest) // (2 * GRID_STEP) + 1) * GRID_STEP

    def height(rating: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (rating - lowest) // (2 * half)

    points = [(LEFT + (RIGHT - LEFT) * step // len(rated), height(rating)) for step, rating in enumerate(ratings)]
    grid = [(rating, height(rating)) for rating in (lowest, lowest + half, lowest + 2 * half)]
    return Chart(ratings, points, grid, rated[0].decided_at, rated[-1].decided_at)
