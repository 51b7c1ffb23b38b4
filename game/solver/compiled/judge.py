"""How promising a position looks: a network with one hidden layer over its facts. benchmarks/solver_train.py fits it.

The judge only orders and thins out a search. No verdict depends on it.
"""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.solver.compiled.features import FACT_KINDS, FACTS, list_facts
from game.solver.compiled.jit import Words, inner

WEIGHTS_FILE = Path(__file__).with_name("judge.npy")
UNITS = 16
WEIGHT_SCALE = 256  # weights are stored as whole numbers
SCORE_SCALE = 64  # a score is this many times the logarithm of the odds of a win
_LANE_BIAS = 1 << 15
_BIASED_ZERO = int(np.full(4, _LANE_BIAS, np.uint16).view(np.int64)[0])


def pack_weights(weights: NDArray[np.int16]) -> Words:
    """Four units to a word, so that one addition serves them all. The output weights, the last row, get a word each."""
    lanes = weights[:-1].astype(np.int64).reshape(FACT_KINDS, UNITS // 4, 4)
    return np.concatenate([(lanes << 16 * np.arange(4)).sum(axis=2).ravel(), weights[-1]])


@inner
def score(deal: Words, node: Words, weights: Words, facts: Words) -> int:
    list_facts(deal, node, facts)
    a = b = c = d = _BIASED_ZERO
    for fact in range(FACTS):
        at = 4 * facts[fact]
        a, b, c, d = a + weights[at], b + weights[at + 1], c + weights[at + 2], d + weights[at + 3]
    total = 0
    for word, sums in enumerate((a, b, c, d)):
        for lane in range(4):
            unit = max((sums >> 16 * lane & 0xFFFF) - _LANE_BIAS, 0)
            total += unit * weights[4 * FACT_KINDS + 4 * word + lane]
    return total // (WEIGHT_SCALE * WEIGHT_SCALE // SCORE_SCALE)
