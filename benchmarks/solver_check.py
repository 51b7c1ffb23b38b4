"""Checks the solver's verdicts against searches without its prunings: `python -m benchmarks.solver_check`.

A win proves itself, so a wrong pruning shows as a position that the solver calls lost and another search wins.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate
from pathlib import Path

from benchmarks.solver_baseline import baseline_program, run_baseline
from game.engine import CLASSIC, RULES, Position, Rules, numbered_deck, opening_position, play
from game.solver.plain import plain_search, plain_steps
from game.solver.search import Search
from game.solver.verdict import Verdict

SECONDS = 2
BASELINE_POSITIONS, BASELINE_SECONDS = 100_000, 6
PLAIN_POSITIONS = 2000
STRAYING_MOVES = 40


def borderline_positions(number: int, rules: Rules = CLASSIC) -> Iterator[Position]:
    """Strays at random from a point on a win, and gives the positions on both sides of where the game is lost.

    There the fewest wins are left, so there a pruning that drops some would show.
    """
    chance, start = random.Random(number), opening_position(numbered_deck(number), rules)
    solution = Search(0.05).decide(start).solution or []
    # Draw one is seldom lost once the reserve is out.
    line = list(accumulate(solution[:-20], play, initial=start))
    position = chance.choice(line if rules == CLASSIC else [position for position in line if position.reserve])
    for _ in range(STRAYING_MOVES):
        if not (steps := list(plain_steps(position))):
            break
        before, position = position, reduce(play, chance.choice(steps), position)
        if Search(0.05).decide(position).verdict == Verdict.UNWINNABLE:
            yield before
            break
    yield position


def report(title: str, pairs: Iterable[tuple[Verdict, Verdict]]) -> bool:
    """Whether the two never contradict each other."""
    counts = Counter(pairs)
    print(f"{title}: {counts.total():,}")
    for (ours, theirs), count in sorted(counts.items()):
        print(f"  solver {ours}, other {theirs}: {count:,}", flush=True)
    return not any({*pair} == {Verdict.WINNABLE, Verdict.UNWINNABLE} for pair in counts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("deals", type=int, nargs="?", default=1000, help="how many, from deal 1")
    parser.add_argument("--baseline", type=Path, help="another compiled program, in place of the baseline")
    parser.add_argument("--rules", choices=RULES, default=CLASSIC.name, help="the baseline knows only classic")
    options = parser.parse_args()
    numbers, rules = range(1, options.deals + 1), RULES[options.rules]

    def against_plain(position: Position) -> tuple[Verdict, Verdict]:
        return Search(SECONDS).decide(position).verdict, plain_search(position, PLAIN_POSITIONS).verdict

    def against_baseline(number: int) -> tuple[Verdict, Verdict]:
        ours = Search(SECONDS).decide(opening_position(numbered_deck(number))).verdict
        # A lost deal is the claim that needs checking, so there the baseline gets all its time.
        positions = sys.maxsize if ours == Verdict.UNWINNABLE else BASELINE_POSITIONS
        return ours, run_baseline(program, number, positions, BASELINE_SECONDS).verdict

    positions = (position for number in numbers for position in borderline_positions(number, rules))
    agreed = report("Mid-game positions, against the plain search", map(against_plain, positions))
    if rules == CLASSIC:
        with baseline_program(options.baseline) as program:
            agreed &= report("Deals, against the baseline", map(against_baseline, numbers))
    sys.exit(0 if agreed else "A verdict was contradicted.")


if __name__ == "__main__":
    main()
