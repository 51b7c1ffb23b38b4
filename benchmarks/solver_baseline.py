"""Builds and runs the baseline in solver_baseline.cpp."""

import math
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from game.engine import format_deck, numbered_deck
from game.solver.verdict import Verdict


class Timed(NamedTuple):
    verdict: Verdict
    seconds: float


@contextmanager
def baseline_program(other: Path | None = None) -> Iterator[Path]:
    """Compiles the baseline with `CXX`, or c++, unless another program is to take its place."""
    with tempfile.TemporaryDirectory() as directory:
        program, source = Path(directory) / "baseline", Path(__file__).with_suffix(".cpp")
        if not other:
            subprocess.run([os.getenv("CXX", "c++"), "-O2", "-std=c++17", "-o", program, source], check=True)
        yield other or program


def run_baseline(program: Path, number: int, max_positions: int, max_seconds: float) -> Timed:
    # A shell sets the limit. `preexec_fn` would fork this process, and the solver would then pay for the page faults.
    limited = f'ulimit -t {math.ceil(max_seconds)} && exec "$@"'
    pipe, command = subprocess.PIPE, ["sh", "-c", limited, "sh", str(program.resolve()), str(max_positions)]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdin and process.stdout
        print(number, format_deck(numbered_deck(number)), file=process.stdin, flush=True)
        answer = process.stdout.readline().split()
        # It is stopped as it answers, so that freeing its tables does not count against it.
        os.kill(process.pid, signal.SIGKILL)
        usage = os.wait4(process.pid, 0)[2]
    return Timed(Verdict(answer[1]) if answer else Verdict.UNKNOWN, usage.ru_utime + usage.ru_stime)
