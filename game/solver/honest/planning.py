"""Choosing the line to the next unseen card. Importing this loads Numba. Every budget counts work, never time."""

import math
import threading
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from game.engine import Position, Rules
from game.solver.compiled import judge, layout, lookahead, packing
from game.solver.compiled.jit import Words
from game.solver.compiled.lookahead import INDEX, INDEX_BITS, NO_END, Manner, Tree
from game.solver.honest.plans import Plan
from game.solver.search import Search
from game.solver.verdict import Verdict


class Heat(NamedTuple):
    """The best `lines` so far are each played on for `cards` cards of the reserve, in about so many of its orders."""

    lines: int
    orders: int
    cards: int


class Effort(NamedTuple):
    tree_size: int
    expansions: int
    heats: tuple[Heat, ...]
    solver_positions: int


THOROUGH = Effort(40_000, 1000, (Heat(24, 10, 2), Heat(8, 20, 4), Heat(3, 40, 4)), 100_000)
QUICK = Effort(4000, 200, (Heat(3, 10, 1),), 10_000)
PLAYOUT_TREE_SIZE, PLAYOUT_MANNER = 1200, Manner(expansions=30, margin=32, haste=0, action_price=0)
HASTE, ACTION_PRICE = 0, 0
STAGE = 16  # the progress to plan for if all cards are known and the solver cannot tell
SOLVER_MEGABYTES = 32


def best_plan(position: Position, unseen: int, effort: Effort) -> Plan:
    """The bottom `unseen` cards of the reserve may lie in any order."""
    return _best_plan(position, position.rules, unseen if unseen > 1 else 0, effort)


def glance(position: Position) -> float:
    """The chance by one short search, which looks at no card of the reserve but the top one."""
    deal, start = packing.pack(position)
    best = lookahead.explore(
        _tree(PLAYOUT_TREE_SIZE), deal, weights(), start, len(position.reserve) - 1, 0, PLAYOUT_MANNER
    )
    return 0.0 if best == NO_END else judge.as_chance(best >> INDEX_BITS)


@cache
def weights() -> judge.Weights:
    return judge.aligned(np.load(judge.HONEST_WEIGHTS_FILE))


@lru_cache(maxsize=256)
def _best_plan(position: Position, rules: Rules, unseen: int, effort: Effort) -> Plan:
    """Positions under different rules can be equal, so `rules` keeps them apart in the cache."""
    if not unseen:
        search = Search(math.inf, SOLVER_MEGABYTES, effort.solver_positions)
        verdict, solution, _ = search.decide(position)
        if solution is not None:
            return Plan(position, tuple(search.shorten(position, solution) if effort == THOROUGH else solution), 1.0)
        if verdict == Verdict.UNWINNABLE:
            return Plan(position, (), 0.0)

    tree, (deal, start) = _tree(effort.tree_size), packing.pack(position)
    manner = Manner(effort.expansions, -NO_END >> INDEX_BITS, HASTE, ACTION_PRICE)
    goal = 0 if unseen else max(layout.work_left(start[layout.PILES]) - STAGE, 0)
    if lookahead.explore(tree, deal, weights(), start, unseen or -1, goal, manner) == NO_END:
        return Plan(position, (), 0.0)
    keys = np.sort(tree.ends[: tree.counters[lookahead.ENDS]])[::-1]
    if unseen:
        end, chance = _best_end(tree, deal, (keys[: effort.heats[0].lines] & INDEX).tolist(), unseen, effort)
    else:
        end, chance = int(keys[0] & INDEX), judge.as_chance(keys[0] >> INDEX_BITS)
    return Plan(position, tuple(packing.unpack_line(position, lookahead.moves_to(tree, end), must_win=False)), chance)


def _best_end(tree: Tree, deal: Words, ends: list[int], unseen: int, effort: Effort) -> tuple[int, float]:
    """A knock-out in heats. All lines meet the same orders, so luck favours none."""
    cards, playouts = np.sort(deal[layout.RESERVE_CARD, :unseen]), _tree(PLAYOUT_TREE_SIZE)
    totals, games = dict.fromkeys(ends, 0.0), 0
    for number, heat in enumerate(effort.heats):
        orders, ends = cards[_orders(unseen, heat.orders, number)], ends[: heat.lines]
        for end in ends:
            totals[end] += lookahead.play_out(
                playouts, deal, weights(), tree.nodes[end], orders, heat.cards, PLAYOUT_MANNER
            )
        games += len(orders)
        ends.sort(key=totals.__getitem__, reverse=True)
    return ends[0], totals[ends[0]] / games


@cache
def _orders(cards: int, count: int, seed: int) -> Words:
    """Shuffles in sets, in each of which every card lies once in every place."""
    shuffler, turns = np.random.RandomState(seed), np.arange(cards)
    sets = [
        shuffler.permutation(cards)[(turns[:, None] + shuffler.permutation(cards)) % cards]
        for _ in range(max(round(count / cards), 1))
    ]
    return np.concatenate(sets)


def _tree(size: int) -> Tree:
    return _tree_of_thread(size, threading.get_ident())


@lru_cache(maxsize=8)
def _tree_of_thread(size: int, thread: int) -> Tree:
    return lookahead.allocate(size)
