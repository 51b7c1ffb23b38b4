"""How the table feels, in Chromium against a real server on loopback: python -m benchmarks.table"""

import argparse
import math
import statistics
import tempfile
from collections.abc import Callable, Iterator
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
CONTROL = Path(__file__).with_name("control.html")
FRAME_MS = 1000 / 60
DEAL = 13
TIMED_MOVES = 60
MS_BETWEEN_MOVES = 150
DRAGGED = (0, 1, 30)
DRAG_STEPS, DRAG_ROUNDS = 400, 3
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


def paint_delays(table: Any, play: Callable[[str], None]) -> list[float]:
    table.page.evaluate("probes.watchMoves()")
    for move in WINS[DEAL][:TIMED_MOVES]:
        play(move)
        table.page.wait_for_timeout(MS_BETWEEN_MOVES)
    delays: list[float] = table.page.evaluate("probes.paintDelays")
    if len(delays) != TIMED_MOVES or min(delays) < 0:
        raise RuntimeError(f"{len(delays)} of {TIMED_MOVES} moves were painted, the first after {min(delays)} ms")
    return delays


def delays_at_table(browser: Browser, server: Any, device: str, round_trip_ms: int) -> list[float]:
    with (
        closing(Line(server, round_trip_ms)) as line,
        visitor(browser, line.url, device, service_workers="block") as table,
    ):
        seat(table, server, Situation(DEAL, []))
        table.page.wait_for_function("() => document.getAnimations().length === 0")
        return paint_delays(table, lambda move: table.play([move]))


def delays_on_control(browser: Browser, server: Any, device: str) -> list[float]:
    """The same taps and drags, on a page that only moves one element."""
    with visitor(browser, server.url, device) as control:
        page = control.page
        page.route("**/control", lambda route: route.fulfill(path=CONTROL))
        page.goto("/control")

        def play(move: str) -> None:
            page.evaluate("(type) => { movesOn = type }", "pointerdown" if move == "D" else "pointerup")
            if move == "D" or move[1] == "F":
                (page.touchscreen.tap if control.touch else page.mouse.click)(100, 500)
            else:
                control.hold((100, 500), (200, 300))
                control.let_go()

        return paint_delays(control, play)


def compare_input_to_paint(browser: Browser, server: Any, device: str) -> None:
    control = statistics.median(delays_on_control(browser, server, device))
    for round_trip_ms in (0, 200):
        delays = delays_at_table(browser, server, device, round_trip_ms)
        median, p95 = statistics.median(delays), statistics.quantiles(delays, n=20)[-1]
        print(
            f"input to paint, {device}, {round_trip_ms} ms round trip: median {median:.1f} ms (p95 {p95:.1f}), "
            f"control {control:.1f} ms, difference {median - control:+.1f} ms (a frame is {FRAME_MS:.1f})",
            flush=True,
        )


def dropped_frames(browser: Browser, server: Any, device: str, cards: int) -> float:
    """Lifts column 2 and carries it round and round over the other piles, one step after another. Gives a percentage.

    With no cards it makes the same gesture on the empty column, which shows what the machine drops by itself.
    """
    situation = find_situation(lambda position, _: len(position.columns[1]) == cards and not all(position.columns))
    with visitor(browser, server.url, device, service_workers="block") as table:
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
    return 100 * (1 - len(due) / sum(due))


def compare_drags(browser: Browser, server: Any, device: str) -> None:
    """The kinds of drag take turns, so that a busy spell of the machine falls on all."""
    rounds = [[dropped_frames(browser, server, device, cards) for cards in DRAGGED] for _ in range(DRAG_ROUNDS)]
    control, *others = map(statistics.median, zip(*rounds, strict=True))
    for cards, dropped in zip(DRAGGED[1:], others, strict=True):
        print(
            f"frames dropped in a drag of {cards}, {device}, CPU {CPU_THROTTLING}x slower: {dropped:.1f}%, "
            f"without a card {control:.1f}%, difference {dropped - control:+.1f} points",
            flush=True,
        )


def first_load(browser: Browser, server: Any, language: str) -> str:
    """All that the server sends a newcomer, headers and sockets included, until the daily's cards are dealt."""
    # The service worker is left out, since it starts after the first cards.
    with closing(Line(server)) as line, visitor(browser, line.url, "phone", language, service_workers="block") as table:
        table.goto("/").start()
        table.page.wait_for_load_state("networkidle")
        return f"{line.bytes_received / 1000:.1f} KB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("device", nargs="?", choices=["phone", "desktop"], default="phone")
    device = parser.parse_args().device
    with tempfile.TemporaryDirectory() as directory, sync_playwright() as playwright:
        server = Server(Path(directory))
        server.shell("from tests.support.seed import seed_dailies; seed_dailies()")
        try:
            server.start()
            browser = playwright.chromium.launch(executable_path=require("headless-chromium"))
            for language in ("en", "nl"):
                print(f"first load, {language}: {first_load(browser, server, language)}", flush=True)
            compare_input_to_paint(browser, server, device)
            compare_drags(browser, server, device)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
