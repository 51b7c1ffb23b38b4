import itertools
import json
import re
import statistics
import sys
from collections import Counter
from contextlib import closing
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from game import deals
from game.engine import CLASSIC, RULES
from game.refusals import Refusal
from game.solver.batch import Solved, solve_deals, usable_cores, winnable_interval
from game.solver.verdict import DEFAULT_MEGABYTES, Verdict

MOST_SECONDS = 86_400
MEGABYTES = range(8, 65_537)
INTERRUPTED = 130

_DASH = re.compile(r"\s*(?:[-–—]|\.\.+|\bto\b)\s*", re.IGNORECASE)
_THOUSANDS = re.compile(r"#?[1-9][0-9]{0,2}(,[0-9]{3}){1,2}")


def parse_ranges(typed: str) -> list[range]:
    """Reads `1-200`, `3, 7 12..15`, `#4,210`, `1-10,000` or a deal's link. Raises a Refusal or ValueError."""
    ranges = []
    for word in _DASH.sub("-", re.sub(r"\S*[?&]deal=([^&#\s]*)\S*", r"\1", typed)).replace(";", " ").split():
        ends = word.strip(",").split("-")
        # A comma is a thousands separator where it can be one.
        if len(ends) <= 2 and all("," not in end or _THOUSANDS.fullmatch(end) for end in ends):
            items = [word.strip(",")]
        else:
            items = word.split(",")
        ranges += [_parse_range(item) for item in items if item]
    if not ranges:
        raise ValueError("Name some deals, like 1-200.")
    return ranges


def _parse_range(item: str) -> range:
    first, dash, last = item.partition("-")
    numbers = range(deals.parse_number(first), deals.parse_number(last if dash else first) + 1)
    if not numbers:
        raise ValueError(f"{item} runs backwards. Put the lower number first.")
    return numbers


class Command(BaseCommand):
    help = "Decides whether numbered deals can be won with all cards known."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("deals", nargs="+", help="numbers and ranges, like 1-200 or 5, 9, 4210")
        parser.add_argument("--rules", choices=RULES, default=CLASSIC.name, help="which game; default classic")
        parser.add_argument("--seconds", type=float, default=10, help="CPU seconds a deal; default 10")
        parser.add_argument("--megabytes", type=int, default=DEFAULT_MEGABYTES, help="memory a search; default 512")
        parser.add_argument("--processes", type=int, default=usable_cores(), help="default one for each core")
        parser.add_argument("--json", action="store_true", help="a JSON object a line; the summary goes to stderr")

    def handle(self, *args: str, **options: Any) -> None:
        try:
            ranges = parse_ranges(" ".join(options["deals"]))
        except (Refusal, ValueError) as error:
            raise CommandError(error) from None
        if not 0 < options["seconds"] <= MOST_SECONDS:
            raise CommandError(f"Give --seconds a number above 0, up to {MOST_SECONDS}.")
        if options["megabytes"] not in MEGABYTES:
            raise CommandError(f"Give --megabytes a number from {MEGABYTES[0]} to {MEGABYTES[-1]}.")
        if options["processes"] < 1:
            raise CommandError("Give --processes a number from 1 up.")

        total, totals = sum(map(len, ranges)), BatchTotals()
        processes = min(options["processes"], usable_cores(), total)
        rules = RULES[options["rules"]]
        results = solve_deals(itertools.chain(*ranges), options["seconds"], options["megabytes"], processes, rules)
        try:
            with closing(results), _progress_bar() as progress:
                bar = progress.add_task("Solving", total=total)
                for solved in results:
                    totals.add(solved)
                    print(json.dumps(solved._asdict()) if options["json"] else _describe(solved, total), flush=True)
                    progress.advance(bar)
        except (KeyboardInterrupt, BrokenPipeError):
            sys.exit(INTERRUPTED)
        finally:
            if totals.verdicts:
                print(totals.summary(), file=sys.stderr if options["json"] else sys.stdout)


class BatchTotals:
    def __init__(self) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        self.lengths: Counter[int] = Counter()
        self.cpu_ms = 0

    def add(self, solved: Solved) -> None:
        self.verdicts[solved.verdict] += 1
        self.cpu_ms += solved.cpu_ms
        if solved.solution:
            self.lengths[len(solved.solution)] += 1

    def summary(self) -> str:
        total = self.verdicts.total()
        counts = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in Verdict)
        lines = [f"{total:,} deal{'s' * (total != 1)} in {self.cpu_ms / 1000:,.1f} CPU seconds: {counts}."]
        if total > 1:
            low, high = winnable_interval(self.verdicts[Verdict.WINNABLE], self.verdicts[Verdict.UNKNOWN], total)
            lines.append(f"Winnable: {low:.1%} to {high:.1%}, at 95% confidence.")
            if self.lengths:
                lines.append(f"Median solution: {statistics.median(self.lengths.elements()):g} actions.")
        return "\n".join(lines)


def _progress_bar() -> Progress:
    """Shows on a terminal only. Lines for that same terminal scroll past above it."""
    console = Console(stderr=True, soft_wrap=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    shown = sys.stderr.isatty()
    return Progress(*columns, console=console, transient=True, disable=not shown, redirect_stdout=sys.stdout.isatty())


def _describe(solved: Solved, total: int) -> str:
    line = f"{solved.deal:>9}  {solved.verdict:<10} {solved.cpu_ms:>6} ms"
    if solved.solution:
        line += f"  {len(solved.solution)} actions" + (f"\n{' '.join(solved.solution)}" if total == 1 else "")
    return line
