"""Fits the judge from nothing, by letting it play: `python -m benchmarks.solver_train`.

It plays shuffled decks, from one card of the reserve to the next. Each short search teaches the judge that its start is
worth as much as its best end. More searches start from nodes that were passed over, so that it knows bad positions too.
In some games it sees the whole reserve, as the solver does, and in the others only the top card.

It learns to win rather than to win soon: a judge that was taught to avoid long endings won five games in 100 fewer.
"""

import argparse
import random
import time
from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from game.engine import CLASSIC, DRAW_ONE, PACK, opening_position
from game.solver.compiled import features, judge, layers, lookahead, packing
from game.solver.compiled.jit import Words
from game.solver.compiled.layout import EVERY_MOVE, LINK, MOVE_BITS, PILES, SCOPE_SHIFT, TURNED, reserve_size, work_left
from game.solver.compiled.lookahead import INDEX, INDEX_BITS, NO_END, Manner, Tree

Floats = NDArray[np.float32]

TREE_SIZE, MANNER = 1200, Manner(expansions=24, margin=40, haste=0, action_price=0)
ENDGAME_STAGE = 16  # with the reserve gone, a search ends after this much progress
DETOURS = 2
DRAW_ONE_SHARE, PEEKING_SHARE = 0.04, 0.45
GAMES_PER_ROUND, REMEMBERED, REPEATS = 100, 2_000_000, 5
BATCH, LEARNING_RATE, WEIGHT_DECAY = 512, 0.002, 0.01
# Even a position that was won is taught as not quite sure, which keeps the scores of easy positions in order.
DOUBT = 0.0005
HEAVIEST = ((1 << 15) - 1) // features.FACTS / judge.WEIGHT_SCALE


class Lessons(NamedTuple):
    """A ring of the latest positions, each with the chance that a search gave it."""

    facts: NDArray[np.int16]
    chances: Floats
    taught: Words


@numba.njit(cache=True)
def teach(lessons: Lessons, tree: Tree, deal: Words, node: Words, sight: int, chance: float) -> None:
    features.list_facts(deal, node, sight, tree.facts)
    at = lessons.taught[0] % REMEMBERED
    for fact in range(features.FACTS):
        lessons.facts[at, fact] = tree.facts[fact]
    lessons.chances[at] = min(max(chance, DOUBT), 1 - DOUBT)
    lessons.taught[0] += 1


@numba.njit(cache=True)
def study(lessons: Lessons, tree: Tree, deal: Words, weights: judge.Weights, node: Words, manner: Manner) -> int:
    node[TURNED] |= EVERY_MOVE << SCOPE_SHIFT
    reserve = reserve_size(node[PILES])
    goal = 0 if reserve else max(work_left(node[PILES]) - ENDGAME_STAGE, 0)
    best = lookahead.explore(tree, deal, weights, node, reserve - 1, goal, manner)
    chance = 0 if best == NO_END else judge.as_chance(best >> INDEX_BITS)
    teach(lessons, tree, deal, node, reserve if manner.peeks else min(reserve, 1), chance)
    if reserve and not manner.peeks:
        teach(lessons, tree, deal, node, 0, chance)
    return best


@numba.njit(cache=True)
def play(lessons: Lessons, tree: Tree, deal: Words, weights: judge.Weights, node: Words, manner: Manner) -> bool:
    detours = np.empty((DETOURS, len(node)), np.int64)
    while work_left(node[PILES]):
        best = study(lessons, tree, deal, weights, node, manner)
        ends = tree.counters[lookahead.ENDS]
        for index in range(DETOURS):
            other = np.random.randint(0, tree.counters[lookahead.SIZE])
            if index and ends:
                other = tree.ends[np.random.randint(0, ends)] & INDEX
            layers.copy(tree.nodes[other], detours[index])
        if ends:
            on_the_way = tree.nodes[best & INDEX, LINK] >> MOVE_BITS
            if on_the_way:
                reserve, chance = reserve_size(node[PILES]), judge.as_chance(best >> INDEX_BITS)
                teach(lessons, tree, deal, tree.nodes[on_the_way], reserve if manner.peeks else min(reserve, 1), chance)
            layers.copy(tree.nodes[best & INDEX], node)
        for index in range(DETOURS):
            if work_left(detours[index, PILES]):
                study(lessons, tree, deal, weights, detours[index], manner)
        if not ends:
            return False
    return True


@numba.njit(cache=True, fastmath=True, error_model="numpy")
def learn(lessons: Lessons, state: Floats, picks: NDArray[np.int64], rate: float) -> float:
    """A step of Adam on the logistic loss. `state` holds the weights, their slopes, and the slopes' two moments."""
    weights, slopes, units, errors = state[0], state[1], np.empty(judge.UNITS, np.float32), 0.0
    zero, output = np.float32(0), features.FACT_KINDS
    for pick in picks:
        units[:] = 0
        for fact in lessons.facts[pick]:
            for unit in range(judge.UNITS):
                units[unit] += weights[fact, unit]
        total = zero
        for unit in range(judge.UNITS):
            total += max(units[unit], zero) * weights[output, unit]
        error = np.float32(1 / (1 + np.exp(-total)) - lessons.chances[pick])
        errors += float(error * error)
        for unit in range(judge.UNITS):
            slopes[output, unit] += error * max(units[unit], zero)
            units[unit] = error * weights[output, unit] if units[unit] > 0 else zero
        for fact in lessons.facts[pick]:
            for unit in range(judge.UNITS):
                slopes[fact, unit] += units[unit]
    flat, slope, mean, square = state[0].ravel(), state[1].ravel(), state[2].ravel(), state[3].ravel()
    step, kept, limit = np.float32(rate), np.float32(1 - rate * WEIGHT_DECAY), np.float32(HEAVIEST)
    for at in range(len(flat)):
        # Weights and moments that fade away would turn denormal, and slow.
        nudged = slope[at] + np.float32(1e-9)
        mean[at] += np.float32(0.1) * (nudged - mean[at])
        square[at] += np.float32(0.002) * (nudged * nudged - square[at])
        flat[at] = min(max(kept * flat[at] - step * mean[at] / (np.sqrt(square[at]) + np.float32(0.02)), -limit), limit)
        slope[at] = 0
    return errors / len(picks)


@numba.njit(cache=True)
def seed_compiled_code() -> None:
    np.random.seed(1)


def train(rounds: int) -> judge.Weights:
    chance, shuffler = np.random.default_rng(1), random.Random(1)
    seed_compiled_code()
    state = np.zeros((4, features.FACT_KINDS + 1, judge.UNITS), np.float32)
    state[0], state[3] = chance.normal(0.002, 0.02, state[0].shape), 0.1
    state[0, -1] = np.resize([0.25, -0.25], judge.UNITS)
    lessons = Lessons(
        np.empty((REMEMBERED, features.FACTS), np.int16), np.empty(REMEMBERED, np.float32), np.zeros(1, np.int64)
    )
    tree, wins, errors = lookahead.allocate(TREE_SIZE), [], []
    for done in range(rounds + 1):
        weights, known = judge.aligned(np.round(state[0] * judge.WEIGHT_SCALE).astype(np.int16)), lessons.taught[0]
        for _ in range(GAMES_PER_ROUND):
            rules = DRAW_ONE if shuffler.random() < DRAW_ONE_SHARE else CLASSIC
            deal, node = packing.pack(opening_position(tuple(shuffler.sample(PACK, len(PACK))), rules))
            won = play(lessons, tree, deal, weights, node, MANNER._replace(peeks=shuffler.random() < PEEKING_SHARE))
            wins += [won] * (rules == CLASSIC)
        count, rate = int(lessons.taught[0]), LEARNING_RATE * (1.01 - done / rounds)
        # Early lessons come from a judge that knew little, so they are soon forgotten.
        ages = chance.integers(0, min(count // 4, REMEMBERED), (REPEATS * (count - known) // BATCH, BATCH))
        errors += [learn(lessons, state, picks, rate) for picks in (count - 1 - ages) % REMEMBERED]
        if done and done % (rounds // 10) == 0:
            figures = f"won {np.mean(wins):.1%}, error {np.mean(errors) ** 0.5:.4f}"
            print(f"{count:,} lessons after {time.process_time():.0f} CPU seconds: {figures}", flush=True)
            wins, errors = [], []
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4000, help=f"of {GAMES_PER_ROUND} games each; at least 10")
    np.save(judge.WEIGHTS_FILE, train(max(parser.parse_args().rounds, 10)))


if __name__ == "__main__":
    main()
