"""The page's real scripts play against the real consumer, and every stored and ranked time is held to a model.

tests/js/two-devices.js tells the story and moves the clock. With `SEEDS=500` it tries more days.
"""

import json
import os
import secrets
import subprocess
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest

from game import clock, days
from game.models import DailyDeal, Run
from game.players.visitor import Visitor
from game.runs.live import LiveRun
from leaderboard.accounts.merging import adopt_guest
from tests.leaderboard.world import DECK, account, visitor_of
from tests.play.sockets import Site
from tests.races.stage import DEAL, SOLUTION
from tests.support.programs import require

STORY = Path(__file__).parent.parent / "js/two-devices.js"


class Day:
    """The server's side of the story."""

    def __init__(self, time, monkeypatch):
        self.time, self.monkeypatch, self.now_ms = time, monkeypatch, 0
        self.today, self.player = days.today(), account()
        self.browsers = {"phone": secrets.token_hex(16), "laptop": visitor_of(self.player).browser}
        self.site, self.sockets, self.pushed = Site(), {}, []

    def answer(self, now, about=None, device=None, socket=None, request=None):
        self.time.run((now - self.now_ms) / 1000)
        self.now_ms = now
        if about:
            return getattr(self, about.replace("-", "_"))()
        if socket not in self.sockets:
            self.sockets[socket] = self.site.socket(
                lambda: Visitor(self.browsers[device], "192.0.2.1"),
                lambda message: self.pushed.append((socket, message)),
            )
        return self.sockets[socket](request)

    def deals(self):
        yesterday = DailyDeal.objects.create(day=self.today - timedelta(days=1), deck=DECK, solution="D").day
        return {"today": self.today, "yesterday": yesterday, "number": DEAL, "solution": SOLUTION}

    def reboot(self):
        self.site = Site()
        self.time.uptime_ms = 0
        self.monkeypatch.setattr(clock, "BOOT", secrets.token_hex(6))

    def sign_in(self):
        adopt_guest(self.player.user, self.browsers["phone"])
        self.browsers["phone"] = self.player.devices.create(browser=secrets.token_hex(16)).browser

    def times(self):
        runs = {run.key: {"ms": LiveRun(run).elapsed_ms, "won": bool(run.won_at)} for run in Run.objects.all()}
        return {"runs": runs, "boards": dict(self.player.entries.values_list("board", "time_ms"))}


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEEDS", 12))))
def test_every_time_is_the_models(time, monkeypatch, tmp_path, seed):
    day, errors = Day(time, monkeypatch), tmp_path / "errors"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        errors.open("w") as stderr,
        subprocess.Popen([require("node"), STORY, str(seed)], **pipes, stderr=stderr) as page,
    ):
        for line in page.stdout:
            answer = day.answer(**json.loads(line))
            page.stdin.write(msgspec.json.encode({"answer": answer, "pushed": day.pushed}) + b"\n")
            page.stdin.flush()
            day.pushed.clear()

    assert page.returncode == 0, errors.read_text()
    assert days.today() == day.today
