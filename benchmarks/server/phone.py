"""On a phone's line: a newcomer's wait for the cards beside release 1.1's, and a returning player's for Today."""

import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BytesIO
from statistics import median
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.server.relay import relay_to
from benchmarks.server.reporting import report
from benchmarks.server.servers import regular_tokens, running_server
from game.players.cookie import COOKIE_NAME
from tests.browser.support.profiles import new_profile
from tests.support.programs import require
from tests.support.server import ROOT

EARLIER_COMMIT = "6ee9972"
# What it needs and this source does not. They are installed beside its temporary copy.
ITS_PACKAGES = ["rjsmin==1.3.0", "tree-sitter==0.27.0", "tree-sitter-javascript==0.25.0"]
ROUND_TRIP_MS, BITS_PER_SECOND = 150, 1.6e6
ROUNDS = 7

# Presses Start in the frame in which it shows. The cards count as seen when their drawings have come too.
IMPATIENT_PLAYER = """
window.sawCards = new Promise((resolve) => {
  let pressed = false;
  (function look() {
    const start = document.querySelector("[data-action=start]");
    if (!pressed && start?.checkVisibility()) (pressed = true), start.click();
    const isDrawn = performance.getEntriesByType("resource").some(({ name }) => name.includes("/cards.svg"));
    if (isDrawn && document.querySelector(".table-board [data-card]")) resolve(performance.now());
    else requestAnimationFrame(look);
  })();
});
"""

# When Today first showed, from what the browser kept, and when it had the server's answer.
WATCHING_PLAYER = """
const when = (selector) => new Promise((resolve) => (function look() {
  if (document.querySelector(selector)?.checkVisibility()) resolve(performance.now());
  else requestAnimationFrame(look);
})());
window.sawToday = Promise.all([when(".today-sections a"), when(".today[aria-busy=false]")]);
"""


@contextmanager
def server_at(commit: str) -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as source:
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True, check=True).stdout
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(source, filter="data")
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--target", source, *ITS_PACKAGES], check=True)
        with running_server(program=[sys.executable, f"{source}/manage.py"]) as server:
            yield server


def first_visit(browser: Browser, server: Any) -> tuple[float, int, int]:
    """Milliseconds to the cards, and the requests and bytes until then."""
    with (
        relay_to(server.port, ROUND_TRIP_MS, BITS_PER_SECOND) as line,
        closing(new_profile(browser, line.url, [], "phone")) as profile,
    ):
        profile.add_init_script(IMPATIENT_PLAYER)
        page = profile.new_page()
        page.goto("/", wait_until="commit")
        milliseconds = page.evaluate("sawCards")
        requests = sum(passage.data.startswith(b"GET ") for passage in line.passages)
        return milliseconds, requests, sum(len(passage.data) for passage in line.passages if passage.is_reply)


def returning_visits(browser: Browser, server: Any) -> list[list[float]]:
    """For each visit, the milliseconds to Today and to its fresh figures."""
    with (
        relay_to(server.port, ROUND_TRIP_MS, BITS_PER_SECOND) as line,
        closing(new_profile(browser, line.url, [], "phone")) as profile,
    ):
        profile.add_cookies([{"name": COOKIE_NAME, "value": next(regular_tokens()), "url": line.url}])
        profile.add_init_script(WATCHING_PLAYER)
        page, times = profile.new_page(), []
        page.goto("/")
        page.wait_for_function("() => navigator.serviceWorker.controller")
        for _ in range(ROUNDS):
            page.wait_for_load_state("networkidle")
            page.goto("about:blank")
            line.hang_up()  # No connection outlasts a night.
            page.goto("/", wait_until="commit")
            times.append(page.evaluate("sawToday"))
        return times


def side_by_side() -> None:
    with (
        server_at(EARLIER_COMMIT) as earlier,
        running_server("add_regulars(1)") as present,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=require("headless-chromium"))
        # The first round is left out, since it warms the servers and the browser up.
        rounds = [[first_visit(browser, server) for server in (earlier, present)] for _ in range(ROUNDS + 1)][1:]
        returns = returning_visits(browser, present)
    times = []
    for name, visits in zip((EARLIER_COMMIT, "this source"), zip(*rounds, strict=True), strict=True):
        milliseconds, requests, size = map(median, zip(*visits, strict=True))
        times.append(milliseconds)
        figure = f"{milliseconds:,.0f} ms, {requests:.0f} requests, {size / 1000:.0f} KB"
        report(f"first cards on a phone's line: {name}", figure)
    report(f"  against {EARLIER_COMMIT}", f"{times[1] / times[0]:.2f}x")
    for what, waits in zip(("Today", "its fresh figures"), zip(*returns, strict=True), strict=True):
        figure = f"{median(waits):,.0f} ms, or {median(waits) / ROUND_TRIP_MS:.1f} round trips"
        report(f"a returning player's wait for {what}", figure)
