"""How promising a position looks: a network with one hidden layer over its facts. benchmarks/solver_train.py fits it.

The judge only orders and thins out a search. No verdict depends on it.
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeAlias, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic
from numpy.typing import NDArray

from game.solver.compiled.features import FACT_KINDS, FACTS, list_facts
from game.solver.compiled.jit import Words, inner, shared

# A row for each kind of fact, and a last one for the output.
Weights: TypeAlias = NDArray[np.int16]

WEIGHTS_FILE = Path(__file__).with_name("judge.npy")
UNITS = 64
WEIGHT_SCALE = 256  # weights are stored as whole numbers
SCORE_SCALE = 64  # a score is this many times the logarithm of the odds of a win
_CACHE_LINE = 64


def aligned(weights: Weights) -> Weights:
    """A copy whose rows start where the processor's cache lines do."""
    room = np.empty(weights.nbytes + _CACHE_LINE, np.uint8)
    start = -room.ctypes.data % _CACHE_LINE
    copy = room[start : start + weights.nbytes].view(np.int16).reshape(weights.shape)
    copy[:] = weights
    return copy


@shared
def score(deal: Words, node: Words, sight: int, weights: Weights, facts: Words) -> int:
    """`sight` is how many cards of the reserve, from the top, may be looked at."""
    list_facts(deal, node, sight, facts)
    return _output(weights, facts) // (WEIGHT_SCALE * WEIGHT_SCALE // SCORE_SCALE)


@inner
def as_chance(points: int) -> float:
    return 1 / (1 + math.exp(-points / SCORE_SCALE))


def _output_code(typing_context: Any, weights: Any, facts: Any) -> Any:
    """`np.maximum(weights[facts].sum(axis=0), 0) @ weights[-1]`, with the sums kept in vector registers."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), UNITS) for bits in (16, 32))
        rows, indices = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args, arguments, strict=True)
        )
        rows, whole_number, zero = builder.bitcast(rows, narrow.as_pointer()), ir.IntType(64), narrow(None)

        def row(index: Any) -> Any:
            return builder.load(builder.gep(rows, [index]), align=2)

        sums = zero
        for fact in range(FACTS):
            sums = builder.add(sums, row(builder.load(builder.gep(indices, [whole_number(fact)]))))
        units = builder.select(builder.icmp_signed(">", sums, zero), sums, zero)
        products = builder.mul(builder.sext(units, wide), builder.sext(row(whole_number(FACT_KINDS)), wide))
        total = ir.Function(
            builder.module, ir.FunctionType(wide.element, [wide]), f"llvm.vector.reduce.add.v{UNITS}i32"
        )
        return builder.call(total, [products])

    return types.int32(weights, facts), generate


_output = cast(Callable[[Weights, Words], int], intrinsic(_output_code))
