"""How many deals the solver decides within each CPU budget, beside the baseline: `python -m benchmarks.solver`."""

import argparse
import statistics
import time
from pathlib import Path

from benchmarks.solver_baseline import Timed, baseline_program, run_baseline
from game.engine import numbered_deck, opening_position
from game.solver.search import Search, warm_up
from game.solver.verdict import Verdict

BUDGETS = (0.01, 0.1, 1, 10)
NO_POSITION_LIMIT = 10**9


def time_solver(number: int, seconds: float) -> tuple[Timed, int | None]:
    """The time to a verdict, a solution's replay included, and the length of the solution once it is shortened."""
    position, started = opening_position(numbered_deck(number)), time.process_time()
    search = Search(seconds)
    answer = search.decide(position)
    timed = Timed(answer.verdict, time.process_time() - started)
    return timed, len(search.shorten(position, answer.solution)) if answer.solution else None


def decided(results: list[Timed], budget: float) -> int:
    return sum(verdict != Verdict.UNKNOWN and seconds <= budget for verdict, seconds in results)


def budget_to_decide(results: list[Timed], count: int) -> float:
    times = sorted(seconds for verdict, seconds in results if verdict != Verdict.UNKNOWN)
    return times[count - 1] if 0 < count <= len(times) else float("inf")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, nargs="?", default=1)
    parser.add_argument("last", type=int, nargs="?", default=200)
    parser.add_argument("--baseline", type=Path, help="another compiled program, in place of the baseline")
    parser.add_argument("--seconds", type=float, choices=BUDGETS[1:], default=BUDGETS[-1], help="the largest budget")
    options = parser.parse_args()
    numbers = range(options.first, options.last + 1)
    budgets = [budget for budget in BUDGETS if budget <= options.seconds]

    warm_up()
    ours, theirs, lengths = [], [], []
    with baseline_program(options.baseline) as program:
        for number in numbers:  # In turns, so that both meet the same load on the machine.
            timed, length = time_solver(number, options.seconds)
            ours.append(timed)
            lengths += [length] if length else []
            theirs.append(run_baseline(program, number, NO_POSITION_LIMIT, options.seconds))
            if {timed.verdict, theirs[-1].verdict} == {Verdict.WINNABLE, Verdict.UNWINNABLE}:
                raise SystemExit(f"The solver and the baseline disagree on deal {number}.")

    print(f"| deals {numbers[0]}–{numbers[-1]} | {' | '.join(f'{budget} s' for budget in budgets)} |")
    for name, results in ("solver", ours), ("baseline", theirs):
        print(f"| {name} | {' | '.join(str(decided(results, budget)) for budget in budgets)} |")
    for budget in budgets[1:]:
        count = decided(theirs, budget)
        needed = budget_to_decide(ours, count)
        print(
            f"The baseline decides {count} in {budget} s; the solver in {needed:.4f} s: {budget / needed:.0f}× as fast."
        )
    print(f"Solutions: median {statistics.median(lengths):g} actions, longest {max(lengths)}.")


if __name__ == "__main__":
    main()
