"""What a plain hint costs on awkward tables, and how deals of each level turn out: `python -m benchmarks.hints`."""

import random
import statistics
import time

from game.coach.limits import SECONDS_PER_LEVEL
from game.solver import grading, jobs
from game.solver.hints import plain_hint
from game.solver.player import try_deal
from tests.support.endgames import awkward_table

TABLES, DEALS, FRESH_TRIES = 5000, 30, 50


def time_hints() -> None:
    chance, times = random.Random(0), []
    for _ in range(TABLES):
        game = awkward_table(chance)
        began = time.thread_time()
        plain_hint(game)
        times.append(1000 * (time.thread_time() - began))
    print(f"plain hint: median {statistics.median(times):.2f} ms, longest {max(times):.2f} ms")


def try_level(level: grading.Level) -> None:
    chance, times, of_level, wins = random.Random(1), [], 0, 0
    for _ in range(DEALS):
        began = time.thread_time()
        _number, deal = jobs.graded_number(level, SECONDS_PER_LEVEL)
        times.append(time.thread_time() - began)
        of_level += grading.level_of(deal.grade) == level
        wins += sum(try_deal(deal.deck, chance).position.won for _ in range(FRESH_TRIES))
    print(
        f"{level}: {of_level} of {DEALS} of that level, {wins / DEALS / FRESH_TRIES:.0%} of fresh tries won, "
        f"median {statistics.median(times):.1f} s, longest {max(times):.1f} s"
    )


if __name__ == "__main__":
    time_hints()
    for each in grading.GRADES_OF:
        try_level(each)
