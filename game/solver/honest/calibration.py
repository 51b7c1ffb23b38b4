"""From what a search found to the chance of a win. `python -m benchmarks.solver_honest --fit` gives the weights.

The judge's own chance is too low, since it learnt from a weaker player. The share of guesses that can be won is too
high, since each is played with knowledge that the player will not have.
"""

import math
from typing import NamedTuple

RESERVE = 13
# By the number of signs that the forecast has: a constant, the share of the reserve unseen, and one for each sign.
WEIGHTS = {
    1: (0.701, -1.813, 2.241),
    2: (-1.036, -1.26, 0.812, 1.763),
    3: (-1.059, -1.257, 0.563, 0.2, 1.771),
}


class Forecast(NamedTuple):
    unseen_reserve: int
    # As far as they were worked out: the judge's chance, the worth of the guesses for all lines together, and their
    # worth for the chosen line. Where all cards are known, there are none, and `at_most` is the chance.
    signs: tuple[float, ...] = ()
    at_most: float = 1.0

    @property
    def terms(self) -> tuple[float, ...]:
        """A sign near 1 says much, and one near 0 little: a search that finds no win may just have missed it."""
        return 1, self.unseen_reserve / RESERVE, *(-math.log(1.06 - sign) for sign in self.signs)

    @property
    def chance(self) -> float:
        if not self.signs:
            return self.at_most
        weights = WEIGHTS[len(self.signs)]
        log_odds = sum(weight * term for weight, term in zip(weights, self.terms, strict=True))
        return min(1 / (1 + math.exp(-log_odds)), self.at_most)


WON, LOST = Forecast(0, at_most=1.0), Forecast(0, at_most=0.0)
# The solver's budget ran out. Such positions are seldom won.
UNDECIDED = Forecast(0, at_most=0.1)
