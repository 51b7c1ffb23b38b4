"""Who of those searching meet each other."""

import math
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

# A searcher holds out for a near rating at first, and takes anybody shortly before the search ends.
GAP_AT_ONCE, GAP_PER_SECOND, ANYBODY_AFTER_SECONDS = 50, 100, 3.0


class Searcher(NamedTuple):
    rating: float
    waited_seconds: float
    player_id: int

    @property
    def widest_gap(self) -> float:
        if self.waited_seconds >= ANYBODY_AFTER_SECONDS:
            return math.inf
        return GAP_AT_ONCE + GAP_PER_SECOND * max(self.waited_seconds, 0)


def pair_up(searchers: Iterable[Searcher]) -> tuple[list[tuple[Searcher, Searcher]], list[Searcher]]:
    """The pairs, nearest in rating first, and those left over."""
    left, pairs = sorted(searchers), []
    while True:
        paired: set[Searcher] = set()
        for lower, higher in sorted(pairwise(left), key=_priority):
            near_enough = higher.rating - lower.rating <= max(lower.widest_gap, higher.widest_gap)
            if near_enough and paired.isdisjoint((lower, higher)):
                pairs.append((lower, higher))
                paired |= {lower, higher}
        if not paired:
            return pairs, left
        left = [searcher for searcher in left if searcher not in paired]


def _priority(pair: tuple[Searcher, Searcher]) -> tuple[float, float]:
    lower, higher = pair
    return higher.rating - lower.rating, -max(lower.waited_seconds, higher.waited_seconds)
