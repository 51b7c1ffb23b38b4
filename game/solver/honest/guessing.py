"""Comparing lines on guesses at the order of the unseen cards. Every budget counts work, never time."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from statistics import fmean
from typing import NamedTuple

import numpy as np

from game.solver.compiled import beam, hindsight, layout
from game.solver.compiled.jit import Words
from game.solver.search import tables, warm_up

# A win that only a wide pass finds is one that a player who cannot see the cards may miss: width, and doubt.
PASSES = ((4, 0.0), (20, 0.05), (100, 0.12))
FULL_DOUBT_FROM = 8  # unseen cards
# What a line starts the trial with, in guesses won: for the judge's chance, and for each guess that it won first.
JUDGES_SAY, EACH_VOTE = 1.0, 0.25
FAR_BEHIND = 1  # guesses; a line that trails by this, and by a little more as the trial goes on, is out
FEWEST_GUESSES = 8
SCOUTED_GUESSES, SCOUTED_POSITIONS = 24, 90_000
MEGABYTES = 32


class Trial(NamedTuple):
    rounds: tuple[tuple[int, int], ...]  # how many lines stay in, for how many guesses
    positions: int  # it stops once it has looked at so many


class Win(NamedTuple):
    line: int
    worth: float  # 0 if no line won


def votes_of(wins: Iterable[Win]) -> Counter[int]:
    return Counter(line for line, worth in wins if worth)


def share_not_lost(wins: list[Win]) -> float:
    """Of the guesses, less those that every line is proved to lose. Never 0, since an untried guess may be won."""
    return 1 - sum(win.line == hindsight.ALL_LOST for win in wins) / (len(wins) + 0.5)


class Guesser:
    def __init__(self, deal: Words, ends: Words, unseen: int) -> None:
        """`ends` are the nodes that the lines lead to, in which the top card of the reserve is the first unseen one."""
        self._deal, self._ends, self._unseen = deal, ends, unseen
        self._ends[:, layout.LINK] = np.arange(len(ends))
        self._work_left = [layout.work_left(piles) for piles in ends[:, layout.PILES].tolist()]
        self._cards = np.sort(deal[layout.RESERVE_CARD, :unseen])
        self._beam, self._positions = tables(MEGABYTES), 0

    def scout(self) -> list[Win]:
        """The first line to win, on each of the first guesses."""
        orders = self._orders(SCOUTED_GUESSES)
        return [self._try(range(len(self._ends)), order) for order in orders if self._positions <= SCOUTED_POSITIONS]

    def best_line(self, judged: list[float], scouted: list[Win], trial: Trial) -> Win:
        """The winner of a knock-out, and its mean worth. All lines meet the same guesses, so luck favours none."""
        # With few cards unseen all their orders are tried, which leaves little to the judge.
        say, votes = min(self._unseen - 1.9, 4) / 4, votes_of(scouted)
        start = [say * (JUDGES_SAY * chance + EACH_VOTE * votes[line]) for line, chance in enumerate(judged)]
        lines = sorted(range(len(judged)), key=lambda line: (-votes[line], line))
        places = [lines_in for lines_in, guesses in trial.rounds for _ in range(guesses)]
        # A guess on which all lines lose tells them nothing, so it is no part of a round.
        totals, tried, telling = [0.0] * len(judged), 0, 0
        for order in self._orders(len(places)):
            lines = lines[: places[telling]]
            first = scouted[tried] if tried < len(scouted) else self._try(lines, order)
            worths = self._worths(lines, order, first, trial.positions)
            if len(worths) < len(lines):
                break
            tried, telling = tried + 1, telling + any(worths)
            for line, worth in zip(lines, worths, strict=True):
                totals[line] += worth
            if not telling:
                continue
            lines.sort(key=lambda line: -totals[line] - start[line])
            lines = [line for line in lines if totals[line] >= totals[lines[0]] - FAR_BEHIND - math.sqrt(tried) / 3]
            if len(lines) == 1 and tried >= FEWEST_GUESSES:
                break
        return Win(lines[0], totals[lines[0]] / tried if tried else fmean(win.worth for win in scouted))

    def _worths(self, lines: list[int], order: Words, first: Win, positions: int) -> list[float]:
        """For as many lines as the budget allows. Where all have lost together, none is tried alone."""
        worths = []
        for line in lines:
            if self._positions > positions:
                break
            worths.append(first.worth if line == first.line or not first.worth else self._try([line], order).worth)
        return worths

    def _try(self, lines: Iterable[int], order: Words) -> Win:
        """The first of these lines to win."""
        ends = self._ends[sorted(lines, key=lambda line: -self._work_left[line])]
        for width, doubt in PASSES:
            line = hindsight.first_to_win(self._beam, self._deal, warm_up(), ends, order, width)
            self._positions += int(self._beam.counters[beam.TRAIL_SIZE])
            if line >= 0:
                return Win(line, 1 - doubt * min((self._unseen - 2) / (FULL_DOUBT_FROM - 2), 1))
            if line == hindsight.ALL_LOST:
                break
        return Win(line, 0.0)

    def _orders(self, count: int) -> Words:
        """A longer list begins as a shorter one does."""
        return self._cards[_shuffles(self._unseen, count)]


@cache
def _shuffles(cards: int, count: int) -> Words:
    """Different ones, in sets in each of which every card lies once in every place. Fewer if there are no more."""
    shuffler, turns, found = np.random.RandomState(0), np.arange(cards), dict[tuple[int, ...], None]()
    while len(found) < min(count, math.factorial(cards)):
        square = shuffler.permutation(cards)[(turns[:, None] + shuffler.permutation(cards)) % cards]
        found |= dict.fromkeys(map(tuple, square.tolist()))
    return np.array(list(itertools.islice(found, count)))
