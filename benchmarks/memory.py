"""The memory of a small site, from its first start until it is idle: python -m benchmarks.memory"""

import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from game.solver.pool import IDLE_SECONDS
from tests.support.server import Server

PLAYERS = 50
PAGES = ("/", "/leaderboard/", "/profile/", "/groups/", "/how-to-play/")
STOCK = 50
LOOK_SECONDS = 0.5
# Longer than any pause between the server's own background jobs.
QUIET_SECONDS = 40


class Watch:
    def __init__(self, server: Server) -> None:
        self._main = psutil.Process(server.process.pid)

    def megabytes(self) -> float:
        """Resident memory. What processes share counts for each, so this errs on the high side."""
        total = 0
        for process in [self._main, *self._main.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
        return total / 1e6

    def peak_until(self, is_over: Callable[[], bool]) -> float:
        peak = self.megabytes()
        while not is_over():
            time.sleep(LOOK_SECONDS)
            peak = max(peak, self.megabytes())
        return peak

    def peak_until_alone(self) -> float:
        """Until the server has had no child process for a while."""
        busy_at = time.monotonic()

        def is_alone() -> bool:
            nonlocal busy_at
            busy_at = time.monotonic() if self._main.children() else busy_at
            return time.monotonic() - busy_at > QUIET_SECONDS

        return self.peak_until(is_alone)


def club_evening(server: Server) -> None:
    solution = server.daily()["solution"]
    for _ in range(PLAYERS):
        player = server.player()
        player.win("daily", solution)
        for page in PAGES:
            player.get(page)
    with server.player().socket() as table:
        run = table.open(13)["run"]
        table.send({"type": "analyse", "run": run})
        table.receive("advice")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        empty_cache = str(Path(folder, "compiled"))
        server = Server(Path(folder), CANFIELD_DUEL_STOCK=str(STOCK), NUMBA_CACHE_DIR=empty_cache).start()
        try:
            watch = Watch(server)
            print(f"first start, compiling the solver and making deals: at most {watch.peak_until_alone():.0f} MB")
            print(f"idle: {watch.megabytes():.0f} MB")
            club_evening(server)
            print(f"after {PLAYERS} players and a review: at most {watch.peak_until_alone():.0f} MB")
            print(f"idle again, {IDLE_SECONDS} s after the last search: {watch.megabytes():.0f} MB")
        finally:
            server.kill()


if __name__ == "__main__":
    main()
