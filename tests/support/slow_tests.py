"""The tests that `make check` leaves to `make test`. As a plugin, for `make slow-list`, this lists them anew."""

from collections import Counter
from pathlib import Path

LIST = Path(__file__).with_suffix(".txt")
LISTED = set(LIST.read_text().splitlines())
QUICK_SECONDS = 0.1

_seconds = Counter()


def is_slow(test_id):
    return test_id in LISTED or _function_of(test_id) in LISTED


def _function_of(test_id):
    return test_id.partition("[")[0]


def pytest_runtest_logreport(report):
    _seconds[report.nodeid.removeprefix("tests/")] += report.duration


def pytest_sessionfinish():
    with_quick_cases = {_function_of(test_id) for test_id, seconds in _seconds.items() if seconds <= QUICK_SECONDS}
    slow = [test_id for test_id, seconds in _seconds.items() if seconds > QUICK_SECONDS]
    lines = {test_id if _function_of(test_id) in with_quick_cases else _function_of(test_id) for test_id in slow}
    LIST.write_text("".join(f"{line}\n" for line in sorted(lines)))
