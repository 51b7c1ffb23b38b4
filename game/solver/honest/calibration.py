"""From what a search found to the chance of a win. `python -m benchmarks.solver_honest --fit` gives the weights.

The judge's own chance is too low, since it learnt from a weaker player. The share of guesses that can be won is too
high, since each is played with knowledge that the player will not have.
"""

import math
from typing import NamedTuple

RESERVE = 13
# By the number of signs that the forecast has: a constant, the share of the reserve unseen, and one for each sign.
WEIGHTS = {
    1: (0.238, 0.22, 0.835),
    2: (0.598, -0.502, -0.071, 1.082),
    3: (0.386, -0.383, -0.141, 0.473, 0.745),
}


class Forecast(NamedTuple):
    unseen_reserve: int
    # As far as they were worked out: the judge's chance, the worth of the guesses for all lines together, and their
    # worth for the chosen line. Where all cards are known, there are none, and `sure` is the chance.
    signs: tuple[float, ...] = ()
    sure: float = 0.0

    @property
    def terms(self) -> tuple[float, ...]:
        return 1, self.unseen_reserve / RESERVE, *(math.log((sign + 0.03) / (1.03 - sign)) for sign in self.signs)

    @property
    def chance(self) -> float:
        if not self.signs:
            return self.sure
        weights = WEIGHTS[len(self.signs)]
        return 1 / (1 + math.exp(-sum(weight * term for weight, term in zip(weights, self.terms, strict=True))))


WON, LOST = Forecast(0, sure=1.0), Forecast(0, sure=0.0)
# The solver's budget ran out. Such positions are seldom won.
UNDECIDED = Forecast(0, sure=0.1)
