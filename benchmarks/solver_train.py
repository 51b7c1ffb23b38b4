"""Fits the solver's judge from nothing, by letting it play: `python -m benchmarks.solver_train`.

Each round takes groups of rival positions out of real searches, lets a narrow search try to win from each, and teaches
the judge to prefer the ones that were won. The next round searches with the better judge.
"""

import argparse
import itertools
import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.engine import numbered_deck, opening_position
from game.solver.compiled import beam, features, judge, layout, packing
from game.solver.compiled.jit import Words, entry_point

Floats = NDArray[np.float32]
Group = tuple[NDArray[np.int16], NDArray[np.bool_]]

FIRST_TRAINING_DEAL = 1_000_000  # far from any deal that a benchmark uses
GROUP_SIZE = 6
SAMPLING_WIDTH = 96
TRIAL_WIDTH = 8
EPOCHS, BATCH, LEARNING_RATE, WEIGHT_DECAY = 8, 128, 0.004, 0.15
FOREVER = 1 << 60


@entry_point
def facts_of(deal: Words, node: Words, facts: Words) -> None:
    features.list_facts(deal, node, facts)


def rival_groups(numbers: Iterator[int], weights: Words, chance: np.random.Generator) -> Iterator[Group]:
    """Groups of positions from one layer, of which some were won and some were not."""
    search, trial = beam.allocate(16 << 20), beam.allocate(1 << 20)
    for number in numbers:
        deal, start = packing.pack(opening_position(numbered_deck(number)))
        beam.begin(search, start, SAMPLING_WIDTH, 0)
        while beam.advance(search, deal, weights, int(chance.integers(2, 8) * SAMPLING_WIDTH)) == beam.RUNNING:
            layer = int(np.argmax(search.counters[:2]))
            if search.counters[layer] < GROUP_SIZE:
                continue
            facts, won = np.empty((GROUP_SIZE, features.FACTS), np.int16), np.empty(GROUP_SIZE, np.bool_)
            for index, row in enumerate(chance.choice(search.counters[layer], GROUP_SIZE, replace=False)):
                node = search.nodes[layer, row].copy()
                node[layout.LINK] = 0
                facts_of(deal, node, trial.ranking.facts)
                facts[index] = trial.ranking.facts
                beam.begin(trial, node, TRIAL_WIDTH, 0)
                won[index] = beam.advance(trial, deal, weights, FOREVER) == beam.WON
            if won.all():
                break
            if won.any():
                yield facts, won


def gradients(hidden: Floats, output: Floats, facts: NDArray[np.int16], won: NDArray[np.bool_]) -> list[Floats]:
    """Of the logistic loss over each pair of a won and a lost position in a group."""
    rows = facts.reshape(-1, features.FACTS)
    inputs = np.zeros((len(rows), features.FACT_KINDS), np.float32)
    np.add.at(inputs, (np.arange(len(rows))[:, None], rows), np.float32(1))
    units = np.maximum(inputs @ hidden, 0)
    scores = (units @ output).reshape(won.shape)
    pairs = won[:, :, None] & ~won[:, None, :]
    errors = pairs / (1 + np.exp(scores[:, :, None] - scores[:, None, :])) / pairs.sum(axis=(1, 2), keepdims=True)
    by_score = (errors.sum(axis=1) - errors.sum(axis=2)).ravel().astype(np.float32)
    return [inputs.T @ (np.outer(by_score, output) * (units > 0)), by_score @ units]


def fit(groups: list[Group], chance: np.random.Generator) -> NDArray[np.int16]:
    """Adam with weight decay and a falling rate."""
    facts, won = (np.stack(part) for part in zip(*groups, strict=True))
    hidden = chance.normal(0.005, 0.03, (features.FACT_KINDS, judge.UNITS)).astype(np.float32)
    output = np.resize(np.array([0.5, -0.5], np.float32), judge.UNITS)
    moments = [(np.zeros_like(part), np.zeros_like(part)) for part in (hidden, output)]
    order = np.concatenate([chance.permutation(len(groups)) for _ in range(EPOCHS)])
    batches = np.array_split(order, len(order) // BATCH)
    for step, batch in enumerate(batches, 1):
        rate = LEARNING_RATE * (1 - step / len(batches))
        slopes = gradients(hidden, output, facts[batch], won[batch])
        for part, slope, (mean, square) in zip((hidden, output), slopes, moments, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope * slope - square)
            part -= rate * (mean / (np.sqrt(square / (1 - 0.999**step)) + 0.05) + WEIGHT_DECAY * part)
    return np.asarray(np.round(np.vstack([hidden, output]) * judge.WEIGHT_SCALE), np.int16)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("groups", type=int, nargs="*", default=[4_000, 12_000, 60_000], help="new groups in each round")
    chance, numbers = np.random.default_rng(1), itertools.count(FIRST_TRAINING_DEAL)
    weights = np.zeros((features.FACT_KINDS + 1, judge.UNITS), np.int16)
    groups: list[Group] = []
    for count in parser.parse_args().groups:
        groups += itertools.islice(rival_groups(numbers, judge.pack_weights(weights), chance), count)
        weights = fit(groups, chance)
        print(f"{len(groups):,} groups after {time.process_time():.0f} CPU seconds", flush=True)
    np.save(judge.WEIGHTS_FILE, weights)


if __name__ == "__main__":
    main()
