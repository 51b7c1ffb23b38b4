"""From what a search found to the chance of a win. `python -m benchmarks.solver_honest --fit` gives the weights.

The judge's own chance is too low, since it learnt from a weaker player. The share of guesses that can be won is too
high, since each is played with knowledge that the player will not have.
"""

import math
from typing import NamedTuple

RESERVE = 13
# For `Forecast.terms`, by the number of signs that the forecast has.
WEIGHTS = {
    1: (1.904, -2.409, 0.465, 1.538),
    2: (0.094, -1.121, -0.132, 0.749, 0.909, 0.81),
    3: (0.031, -1.079, -0.098, 0.521, 0.744, 0.059, 0.093, 0.92),
}


class Forecast(NamedTuple):
    unseen_reserve: int
    # As far as they were worked out: the judge's chance, the worth of the guesses for all lines together, and their
    # worth for the chosen line. Where all cards are known, there are none, and `at_most` is the chance.
    signs: tuple[float, ...] = ()
    at_most: float = 1.0

    @property
    def terms(self) -> tuple[float, ...]:
        """A sign's nearness to 0 and to 1 weigh apart, since a search that finds no win may just have missed it."""
        ends = (term for sign in self.signs for term in (math.log(sign + 0.02), -math.log(1.01 - sign)))
        return 1, self.unseen_reserve / RESERVE, *ends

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
