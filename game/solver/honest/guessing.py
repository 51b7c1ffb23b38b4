"""Comparing lines on guesses at the order of the unseen cards. Every budget counts work, never time."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from game.solver.compiled import beam, hindsight, layout
from game.solver.compiled.jit import Words
from game.solver.search import tables, warm_up

# A win that only a wide pass finds is one that a player who cannot see the cards is likely to miss: width, and doubt.
PASSES = ((4, 0.0), (16, 0.1), (64, 0.3))
FEW_UNSEEN, WIDER_PASS = 4, (256, 0.5)
FULL_DOUBT_FROM = 8  # unseen cards
# What a line starts the contest with, in guesses won: for the judge's chance, and for each guess that it won first.
JUDGES_SAY, EACH_VOTE = 1.0, 0.25
FAR_BEHIND = 1  # guesses; a line that trails by this, and by a little more as the contest goes on, is out
FEWEST_GUESSES, LEADERS = 8, 2
MEGABYTES = 32


class Contest(NamedTuple):
    rounds: tuple[tuple[int, int], ...]  # how many lines stay in, for how many guesses
    positions: int  # it stops after a guess once it has looked at so many


class Guesser:
    def __init__(self, deal: Words, ends: Words, unseen: int) -> None:
        """`ends` are the nodes that the lines lead to, in which the top card of the reserve is the first unseen one."""
        self._deal, self._ends, self._unseen = deal, ends, unseen
        self._ends[:, layout.LINK] = np.arange(len(ends))
        self._work_left = [layout.work_left(piles) for piles in ends[:, layout.PILES].tolist()]
        self._cards = np.sort(deal[layout.RESERVE_CARD, :unseen])
        self._beam, self._positions = tables(MEGABYTES), 0
        self._passes = (*PASSES, WIDER_PASS) if unseen <= FEW_UNSEEN else PASSES

    def scout(self, guesses: int) -> tuple[Counter[int], float]:
        """On how many guesses each line was the first to win, and the mean worth of the guesses."""
        results = [self._try(range(len(self._ends)), order) for order in self._orders(guesses, 0)]
        return Counter(line for line, worth in results if worth), sum(worth for _, worth in results) / len(results)

    def best_line(self, judged: list[float], votes: Counter[int], contest: Contest) -> tuple[int, float]:
        """The winner of a knock-out, and its mean worth. All lines meet the same guesses, so luck favours none."""
        # With few cards unseen all their orders are tried, which leaves little to the judge.
        say = min(self._unseen - 1.9, 4) / 4
        start = [say * (JUDGES_SAY * chance + EACH_VOTE * votes[line]) for line, chance in enumerate(judged)]
        lines = sorted(range(len(judged)), key=lambda line: (-votes[line], line))
        places = [lines_in for lines_in, guesses in contest.rounds for _ in range(guesses)]
        totals, tried = [0.0] * len(judged), 0
        for lines_in, order in zip(places, self._orders(len(places), 1), strict=False):
            lines, tried = lines[:lines_in], tried + 1
            for line, worth in zip(lines, self._worths(lines, order), strict=True):
                totals[line] += worth
            lines.sort(key=lambda line: -totals[line] - start[line])
            lines = [line for line in lines if totals[line] >= totals[lines[0]] - FAR_BEHIND - math.sqrt(tried) / 3]
            if self._positions > contest.positions or (len(lines) == 1 and tried >= FEWEST_GUESSES):
                break
        return lines[0], totals[lines[0]] / tried

    def _worths(self, lines: list[int], order: Words) -> list[float]:
        """If the leading lines lose on this guess, one try of the others together usually shows that they do too."""
        worths = [self._try([line], order)[1] for line in lines[:LEADERS]]
        others = lines[LEADERS:]
        if len(others) > 1 and not any(worths) and not self._try(others, order)[1]:
            return worths + [0.0] * len(others)
        return worths + [self._try([line], order)[1] for line in others]

    def _try(self, lines: Iterable[int], order: Words) -> tuple[int, float]:
        """The first of these lines to win, and what that win is worth: 0 if none does."""
        ends = self._ends[sorted(lines, key=lambda line: -self._work_left[line])]
        for width, doubt in self._passes:
            line = hindsight.first_to_win(self._beam, self._deal, warm_up(), ends, order, width)
            self._positions += int(self._beam.counters[beam.TRAIL_SIZE])
            if line >= 0:
                return line, 1 - doubt * min((self._unseen - 2) / (FULL_DOUBT_FROM - 2), 1)
            if line == hindsight.ALL_LOST:
                break
        return line, 0.0

    def _orders(self, count: int, seed: int) -> Words:
        return self._cards[_shuffles(self._unseen, count, seed)]


@cache
def _shuffles(cards: int, count: int, seed: int) -> Words:
    """Different ones, in sets in each of which every card lies once in every place. Fewer if there are no more."""
    shuffler, turns, found = np.random.RandomState(seed), np.arange(cards), dict[tuple[int, ...], None]()
    while len(found) < min(count, math.factorial(cards)):
        square = shuffler.permutation(cards)[(turns[:, None] + shuffler.permutation(cards)) % cards]
        found |= dict.fromkeys(map(tuple, square.tolist()))
    return np.array(list(itertools.islice(found, count)))
