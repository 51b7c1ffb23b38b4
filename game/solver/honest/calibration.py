"""From what a search found to the chance of a win. `python -m benchmarks.solver_honest --fit` gives the weights.

The judge's own chance is too low, since it learnt from a weaker player. The share of guesses that can be won is too
high, since each is played with knowledge that the player will not have.
"""

import math
from itertools import chain
from typing import NamedTuple

RESERVE = 13
# For `Forecast.terms`, by the number of signs that the forecast has.
WEIGHTS = {
    1: (0.452, -2.387, -0.115, 0.871, 3.236),
    2: (0.147, 0.702, -0.063, 0.783, -0.744, 1.391, 0.919, -1.941),
    3: (0.138, 1.004, -0.045, 0.518, -0.564, 0.7, 0.142, -0.612, 0.764, 0.976, -1.879),
}


class Forecast(NamedTuple):
    unseen_reserve: int
    # As far as they were worked out: the judge's chance, the worth of the guesses for all lines together, and their
    # worth for the chosen line. Where all cards are known, there are none, and `at_most` is the chance.
    signs: tuple[float, ...] = ()
    at_most: float = 1.0

    @property
    def terms(self) -> tuple[float, ...]:
        """A sign near 0 says less than one near 1, and less with many cards unseen: a search may have missed a win."""
        unseen = self.unseen_reserve / RESERVE
        of_signs = ((math.log(sign + 0.02), -math.log(1.01 - sign), unseen * sign) for sign in self.signs)
        return 1, unseen, *chain.from_iterable(of_signs)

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
