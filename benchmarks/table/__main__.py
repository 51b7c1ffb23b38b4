"""How the table feels, in Chromium against a real server on loopback: python -m benchmarks.table"""

import math
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from tests.browser.support.line import Line
from tests.browser.support.profiles import DEVICES, new_profile
from tests.browser.support.situations import Situation, find_situation, seat
from tests.browser.support.table_page import TablePage
from tests.support.programs import require
from tests.support.server import Server
from tests.support.vectors import WINS

PROBES = Path(__file__).with_name("probes.js")
FRAME_MS = 1000 / 60
DEAL = 13
TIMED_MOVES = 80
MS_BETWEEN_MOVES = 150
DRAG_STEPS = 600
CPU_THROTTLING = 4


@contextmanager
def visitor(browser: Browser, url: str, device: str, language: str = "en", **options: str) -> Iterator[Any]:
    faults: list[str] = []
    options["reduced_motion"] = "no-preference"
    with closing(new_profile(browser, url, faults, device, language, **options)) as context:
        context.add_init_script(path=PROBES)
        yield TablePage(context.new_page(), touch="has_touch" in DEVICES[device])
    if faults:
        raise RuntimeError(faults[0])


def input_to_paint(browser: Browser, server: Any, device: str, round_trip_ms: int) -> str:
    with closing(Line(server, round_trip_ms)) as line, visitor(browser, line.url, device) as table:
        seat(table, server, Situation(DEAL, []))
        table.page.wait_for_function("() => document.getAnimations().length === 0")
        table.page.evaluate("probes.watchMoves()")
        for move in WINS[DEAL][:TIMED_MOVES]:
            table.play([move])
            table.page.wait_for_timeout(MS_BETWEEN_MOVES)
        table.wait_until_saved()
        delays = table.page.evaluate("probes.paintDelays")
    if len(delays) != TIMED_MOVES:
        raise RuntimeError(f"{len(delays)} of {TIMED_MOVES} moves were painted")
    return f"median {statistics.median(delays):.1f} ms, p95 {statistics.quantiles(delays, n=20)[-1]:.1f} ms"


def dropped_frames(browser: Browser, server: Any, device: str, cards: int) -> str:
    """Lifts column 2 and carries it round and round over the other piles, one step after another.

    With no cards it makes the same gesture on the empty column, which shows what the machine drops by itself.
    """
    situation = find_situation(lambda position, _: len(position.columns[1]) == cards and not all(position.columns))
    with visitor(browser, server.url, device) as table:
        seat(table, server, situation)
        table.page.wait_for_function("() => document.getAnimations().length === 0")
        x, y = table.point("column-2", 0)
        radius = table.point("column-3", 0)[0] - x
        circle = [
            (x + 1.5 * radius * math.sin(step / 15), y + radius * (1 - math.cos(step / 15)))
            for step in range(DRAG_STEPS)
        ]
        table.devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_THROTTLING})
        table.page.evaluate("probes.watchFrames()")
        table.hold(*circle)
        times = table.page.evaluate("probes.takeFrames()")
        if table.page.locator(".held, .lifted .card").count() != cards:
            raise RuntimeError("the cards were not in the hand")
    due = [max(round((later - earlier) / FRAME_MS), 1) for earlier, later in pairwise(times)]
    dropped = sum(due) - len(due)
    return f"{dropped} of {sum(due)} frames, {dropped / sum(due):.2%}"


def first_load(browser: Browser, server: Any, language: str) -> str:
    """All that the server sends a newcomer, headers and sockets included, until the daily's cards are dealt."""
    # The service worker is left out, since it starts after the first cards.
    with closing(Line(server)) as line, visitor(browser, line.url, "phone", language, service_workers="block") as table:
        table.goto("/").start()
        table.page.wait_for_load_state("networkidle")
        return f"{line.bytes_received / 1000:.1f} KB"


def main() -> None:
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        server = Server(Path(directory))
        server.shell("from tests.support.seed import seed_dailies; seed_dailies()")
        try:
            server.start()
            browser = playwright.chromium.launch(executable_path=require("headless-chromium"))
            for language in ("en", "nl"):
                print(f"first load, {language}: {first_load(browser, server, language)}", flush=True)
            for device in ("phone", "desktop"):
                for round_trip_ms in (0, 200):
                    result = input_to_paint(browser, server, device, round_trip_ms)
                    print(f"input to paint, {device}, {round_trip_ms} ms round trip: {result}", flush=True)
                for cards in (0, 1, 30):
                    result = dropped_frames(browser, server, device, cards)
                    print(f"dropped in a drag of {cards}, {device}, CPU {CPU_THROTTLING}x slower: {result}", flush=True)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
