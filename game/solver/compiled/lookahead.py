"""The honest player's search: best first, as far as the next card of the reserve that it has not seen.

An *end* is a node in which that card has just come to the top. It is judged without looking at the card.
"""

from typing import NamedTuple

import numpy as np

from game.solver.compiled import layers
from game.solver.compiled.features import FACTS
from game.solver.compiled.jit import Words, entry_point, inner
from game.solver.compiled.judge import SCORE_SCALE, Weights, score
from game.solver.compiled.layers import Slots
from game.solver.compiled.layout import (
    COST_SHIFT,
    LINK,
    MOVE_BITS,
    NODE_WORDS,
    PILES,
    TO_FOUNDATION,
    TURNED,
    reserve_size,
    wanted_home,
    work_left,
)
from game.solver.compiled.steps import MAX_STEPS, list_steps

# A key is a score with a node's index in its lowest bits, so that keys sort by score.
INDEX_BITS = 20
INDEX = (1 << INDEX_BITS) - 1
WON_SCORE = 16 * SCORE_SCALE
NO_END = -1 << 60
SIZE, OPEN, ENDS, COUNTERS = range(4)


class Tree(NamedTuple):
    nodes: Words
    slots: Slots
    open: Words  # a heap of keys
    ends: Words  # keys
    counters: Words
    steps: Words
    facts: Words


class Manner(NamedTuple):
    """How to search. With no end in sight, a search goes on until its tree is full."""

    expansions: int
    margin: int  # it stops sooner if the best end leads every open node by this much
    haste: int  # what each unit of progress adds to an open node's score
    action_price: int
    peeks: bool = False  # only to train the solver's judge


def allocate(capacity: int) -> Tree:
    return Tree(
        nodes=np.empty((capacity, NODE_WORDS), np.int64),
        slots=np.full(1 << (2 * capacity - 1).bit_length(), layers.EMPTY, np.int32),
        open=np.empty(capacity, np.int64),
        ends=np.empty(capacity, np.int64),
        counters=np.zeros(COUNTERS, np.int64),
        steps=np.empty((MAX_STEPS, NODE_WORDS), np.int64),
        facts=np.empty(FACTS, np.int64),
    )


@entry_point
def explore(tree: Tree, deal: Words, weights: Weights, start: Words, unseen: int, goal: int, manner: Manner) -> int:
    """The key of the best end, or NO_END. An end has only `unseen` cards in its reserve, or only `goal` work left."""
    nodes, counters, steps = tree.nodes, tree.counters, tree.steps
    layers.copy(start, steps[0])
    layers.clear(nodes, tree.slots, counters[SIZE])
    steps[0, LINK] = 0
    size, waiting, ends = layers.add(nodes, tree.slots, 0, steps[0], False), _push(tree.open, 0, 0), 0
    first_work, first_cost = work_left(nodes[0, PILES]), nodes[0, TURNED] >> COST_SHIFT
    best, expanded = NO_END, 0
    while waiting and size + MAX_STEPS <= len(nodes):
        if ends and (expanded >= manner.expansions or (best - tree.open[0]) >> INDEX_BITS > manner.margin):
            break
        parent = tree.open[0] & INDEX
        waiting, expanded = _pop(tree.open, waiting), expanded + 1
        for index in range(list_steps(deal, nodes[parent], steps, True)):
            step = steps[index]
            reserve, work = reserve_size(step[PILES]), work_left(step[PILES])
            if reserve <= unseen and parent and _could_have_come_first(nodes, parent, step):
                continue
            step[LINK] = parent << MOVE_BITS | step[LINK] & ((1 << MOVE_BITS) - 1)
            if layers.add(nodes, tree.slots, size, step, False) == size:
                continue
            sight = reserve if manner.peeks else int(reserve > unseen)
            points = score(deal, step, sight, weights, tree.facts) if work else WON_SCORE
            points -= manner.action_price * ((step[TURNED] >> COST_SHIFT) - first_cost)
            if reserve <= unseen or work <= goal:
                tree.ends[ends] = points << INDEX_BITS | size
                best, ends = max(best, tree.ends[ends]), ends + 1
            else:
                waiting = _push(tree.open, waiting, (points + manner.haste * (first_work - work)) << INDEX_BITS | size)
            size += 1
    counters[SIZE], counters[OPEN], counters[ENDS] = size, waiting, ends
    return best


def moves_to(tree: Tree, index: int) -> list[int]:
    moves = []
    while index:
        index, move = divmod(int(tree.nodes[index, LINK]), 1 << MOVE_BITS)
        moves.append(move)
    return moves[::-1]


@inner
def _could_have_come_first(nodes: Words, index: int, step: Words) -> bool:
    """Whether the step before this one made no difference to it. Then it is better to see the new card first."""
    node, before = nodes[index], nodes[nodes[index, LINK] >> MOVE_BITS]
    if reserve_size(before[PILES]) != reserve_size(node[PILES]):
        return False
    if step[LINK] & 63 << 6 == TO_FOUNDATION and not wanted_home(before[PILES]) >> (step[LINK] & 63) & 1:
        return False
    enabled = False
    for column in range(4):
        enabled |= not _holds(step, node[column]) and not _holds(before, node[column])
    return not enabled


@inner
def _holds(node: Words, column: int) -> bool:
    return bool((node[0] == column) | (node[1] == column) | (node[2] == column) | (node[3] == column))


@inner
def _push(heap: Words, size: int, key: int) -> int:
    place = size
    while place and heap[(place - 1) >> 1] < key:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = key
    return size + 1


@inner
def _pop(heap: Words, size: int) -> int:
    size -= 1
    place, child = 0, 1
    while child < size:
        child += heap[child + 1] > heap[child]
        if heap[child] <= heap[size]:
            break
        heap[place] = heap[child]
        place, child = child, 2 * child + 1
    heap[place] = heap[size]
    return size
