"""Choosing the line to the next unseen card. Importing this loads Numba. Every budget counts work, never time.

A survey lists the lines that turn up the next reserve card, and keeps those that the judge likes best. Searches on
guesses at the hidden order thin those out, and the rest meet in a knock-out on more guesses. Once only one card is
unseen, all are known, and the solver takes over.
"""

import math
import threading
from functools import lru_cache
from itertools import accumulate
from statistics import fmean
from typing import NamedTuple

import numpy as np

from game.engine import Position, play
from game.solver.compiled import judge, layout, lookahead, packing
from game.solver.compiled.jit import Words
from game.solver.compiled.lookahead import INDEX, INDEX_BITS, NO_END, Manner, Tree
from game.solver.honest.calibration import LOST, UNDECIDED, WON, Forecast
from game.solver.honest.guessing import MEGABYTES, Guesser, Trial, Win, share_not_lost, votes_of
from game.solver.honest.plans import Plan
from game.solver.moves import without_loops
from game.solver.search import Search, warm_up
from game.solver.verdict import Verdict


class Effort(NamedTuple):
    trial: Trial | None
    solver_positions: int


ROUNDS = ((14, 6), (8, 10), (4, 24), (2, 40))
THOROUGH = Effort(Trial(ROUNDS, positions=170_000), 250_000)
# For an answer that has already paid for one thorough plan, only to find that the player has left it.
SECOND_THOUGHT = Effort(Trial(ROUNDS, positions=30_000), 250_000)
QUICK = Effort(None, 30_000)

TREE_SIZE, SEARCH = 40_000, Manner(expansions=1500, margin=1 << 20, haste=3, action_price=1)
GLANCE_TREE_SIZE, GLANCE = 1200, Manner(expansions=40, margin=48, haste=0, action_price=0)
# Cards that another try has shown make the way to the next unseen one long, so the search must press on.
HASTE_PER_KNOWN_CARD = 1
MOST_LINES = 120
# A short line keeps more choices open than the judge gives it credit for.
PROGRESS_PRICE = 4
ENDING_WIDTH = 512  # to shorten the win with what is left of the budget, which saves a sixth of its actions
STAGE = 16  # the progress to plan for if all cards are known and the solver cannot tell


class Survey(NamedTuple):
    """The likeliest lines to the next unseen card, best first."""

    moves: list[list[int]]
    ends: Words
    judged: list[float]
    scouted: list[Win]
    forecast: Forecast


def best_plan(position: Position, unseen: int, effort: Effort) -> Plan:
    """The bottom `unseen` cards of the reserve may lie in any order."""
    return _best_plan(position, unseen if unseen > 1 else 0, effort)


def forecast(position: Position, unseen: int) -> Forecast:
    """Without choosing a line. It calls a position lost whenever a plan would."""
    if unseen > 1:
        survey = _survey(position, unseen)
        return survey.forecast if survey else best_plan(position, unseen, THOROUGH).forecast
    verdict = Search(math.inf, MEGABYTES, THOROUGH.solver_positions).decide(position).verdict
    return {Verdict.WINNABLE: WON, Verdict.UNWINNABLE: LOST}.get(verdict, UNDECIDED)


def glance(position: Position) -> float:
    """The judge's chance after one short search, which looks at no card of the reserve but the top one."""
    deal, start = packing.pack(position)
    best = lookahead.explore(_tree(GLANCE_TREE_SIZE), deal, warm_up(), start, len(position.reserve) - 1, 0, GLANCE)
    return 0.0 if best == NO_END else judge.as_chance(best >> INDEX_BITS)


@lru_cache(maxsize=256)
def _best_plan(position: Position, unseen: int, effort: Effort) -> Plan:
    if not unseen:
        return _solved(position, effort)
    survey = _survey(position, unseen)
    if not survey:
        return _by_one_guess(position, unseen, effort)
    outlook, line = survey.forecast, max(range(len(survey.moves)), key=votes_of(survey.scouted).__getitem__)
    if effort.trial:
        guesser = Guesser(packing.pack(position)[0], survey.ends, unseen)
        line, worth = guesser.best_line(survey.judged, survey.scouted, effort.trial)
        outlook = outlook._replace(signs=(*outlook.signs, worth))
    return Plan(position, tuple(packing.unpack_line(position, survey.moves[line], must_win=False)), outlook)


@lru_cache(maxsize=16)
def _survey(position: Position, unseen: int) -> Survey | None:
    tree, (deal, start) = _tree(TREE_SIZE), packing.pack(position)
    manner = SEARCH._replace(haste=SEARCH.haste + HASTE_PER_KNOWN_CARD * (len(position.reserve) - 1 - unseen))
    if lookahead.explore(tree, deal, warm_up(), start, unseen, 0, manner) == NO_END:
        return None
    keys = tree.ends[: tree.counters[lookahead.ENDS]]
    keys = np.sort(keys)[::-1][: 4 * MOST_LINES]
    work = np.array([layout.work_left(piles) for piles in tree.nodes[keys & INDEX, layout.PILES].tolist()])
    points = (keys >> INDEX_BITS) - PROGRESS_PRICE * (work.max() - work)
    best = np.argsort(-points, kind="stable")[:MOST_LINES]
    indices, judged = keys[best] & INDEX, [judge.as_chance(score) for score in points[best].tolist()]
    ends = tree.nodes[indices]
    scouted = Guesser(deal, ends, unseen).scout()
    moves = [lookahead.moves_to(tree, index) for index in indices.tolist()]
    signs = judged[0], fmean(win.worth for win in scouted)
    return Survey(moves, ends, judged, scouted, Forecast(unseen, signs, share_not_lost(scouted)))


def _by_one_guess(position: Position, unseen: int, effort: Effort) -> Plan:
    """The way to the next unseen card may be too long for the survey. A win of any guess holds such a way."""
    guess = position._replace(reserve=(*sorted(position.reserve[:unseen]), *position.reserve[unseen:]))
    solution = Search(math.inf, MEGABYTES, effort.solver_positions).decide(guess).solution
    if not solution:
        return Plan(position, (), LOST)
    line = accumulate(solution, play, initial=guess)
    length = next(moves for moves, reached in enumerate(line) if len(reached.reserve) == unseen)
    return Plan(position, tuple(solution[:length]), Forecast(unseen, (glance(position),)))


def _solved(position: Position, effort: Effort) -> Plan:
    search = Search(math.inf, MEGABYTES, effort.solver_positions)
    verdict, solution, _ = search.decide(position)
    if solution is not None:
        shorter = Search(math.inf, MEGABYTES).shorten(position, solution)
        return Plan(position, tuple(search.shorten(position, shorter, ENDING_WIDTH)), WON)
    tree, (deal, start) = _tree(TREE_SIZE), packing.pack(position)
    goal = max(layout.work_left(start[layout.PILES]) - STAGE, 0)
    best = (
        NO_END if verdict == Verdict.UNWINNABLE else lookahead.explore(tree, deal, warm_up(), start, -1, goal, SEARCH)
    )
    if best == NO_END:
        return Plan(position, (), LOST)
    line = packing.unpack_line(position, lookahead.moves_to(tree, best & INDEX), must_win=False)
    return Plan(position, tuple(without_loops(position, line)), UNDECIDED)


def _tree(size: int) -> Tree:
    return _tree_of_thread(size, threading.get_ident())


@lru_cache(maxsize=4)
def _tree_of_thread(size: int, thread: int) -> Tree:
    return lookahead.allocate(size)
