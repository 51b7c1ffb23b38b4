"""Players who play the daily through whatever befalls the server, and check that no answered move is lost."""

import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from websockets.exceptions import WebSocketException

from tests.support.waiting import wait_for

SENT_AHEAD = 3
MOST_SECONDS = 240


class Crowd:
    """Each player draws and undoes in mid-game for as long as the `with` block lasts, and then wins."""

    def __init__(self, *servers, size=12, pause=0.02):
        """With so short a `pause` between a player's moves, a kill finds some under way."""
        self.servers, self.pause = servers, pause
        self.solution = servers[0].daily()["solution"]
        self.members = [Member(self, servers[0].player(), index) for index in range(size)]
        self.finishing = threading.Event()
        self.deadline = time.monotonic() + MOST_SECONDS

    def __enter__(self):
        self._threads = ThreadPoolExecutor(len(self.members))
        self._playing = [self._threads.submit(member.play) for member in self.members]
        self.wait_until_all_move()
        return self

    def __exit__(self, failure, *_):
        if failure:
            self.deadline = 0
        self.finishing.set()
        self._threads.shutdown()
        if not failure:
            for playing in self._playing:
                playing.result()
            self._check_what_is_stored()

    @property
    def troubles(self):
        return sum((member.troubles for member in self.members), Counter())

    def wait_until_all_move(self, moves=10):
        goals = [len(member.answered) + moves for member in self.members]

        def reached():
            for playing in self._playing:
                if playing.done():
                    playing.result()
            return all(len(member.answered) >= goal for member, goal in zip(self.members, goals, strict=True))

        wait_for(reached, 120, "every player to move on")

    def _check_what_is_stored(self):
        for member in self.members:
            with member.player.socket() as socket:
                stored = socket.open("daily")
            assert (stored["run"], stored["status"]) == (member.run, "won")
            assert stored["actions"] == member.answered == member.sent
        board = self.members[0].player.get("/api/leaderboard/today/").json()
        assert board["total"] == len(board["results"]) == len(self.members)
        assert self.servers[0].shell("from leaderboard.models import Result; print(Result.objects.count())") == str(
            len(self.members)
        )


class Member:
    def __init__(self, crowd, player, index):
        self.crowd, self.player = crowd, player
        self.turn = index
        self.run = None
        self.sent = crowd.solution[: 5 + index]
        self.rest = crowd.solution[5 + index :]
        self.answered = []
        self.troubles = Counter()

    def play(self):
        while self._has_more():
            self.turn += 1
            try:
                with self.player.at(self.crowd.servers[self.turn % len(self.crowd.servers)]).socket() as socket:
                    # A page keeps its socket too. Without the database, a worker that has none can admit nobody.
                    while self._has_more():
                        self._play_on(socket)
            except (OSError, EOFError, WebSocketException):
                self.troubles["disconnected"] += 1
                time.sleep(0.1)

    def _has_more(self):
        assert time.monotonic() < self.crowd.deadline, "the crowd ran out of time"
        return self.rest or self.answered != self.sent

    def _play_on(self, socket):
        state = socket.open(run=self.run) if self.run else socket.open("daily")
        if state["type"] == "error":
            return self._refused(state)
        self.run = state["run"]
        stored = state["actions"]
        assert stored[: len(self.answered)] == self.answered, "an answered move was lost"
        assert stored == self.sent[: len(stored)], "a move was stored that was not sent, or stored twice"

        # Carrying on from the last answer resends whatever was committed without its reply getting through.
        while self._plan() and time.monotonic() < self.crowd.deadline:
            ahead = list(enumerate(self.sent, 1))[len(self.answered) :][:SENT_AHEAD]
            for seq, action in ahead:
                socket.send({"type": "act", "run": self.run, "seq": seq, "action": action})
            for seq, action in ahead:
                reply = socket.receive("state", "error")
                if reply["type"] == "error":
                    for _later in range(seq, ahead[-1][0]):
                        socket.receive("state", "error")
                    return self._refused(reply)
                assert reply["seq"] >= seq
                self.answered.append(action)
            time.sleep(self.crowd.pause)
        return None

    def _plan(self):
        if len(self.sent) - len(self.answered) < SENT_AHEAD:
            if self.crowd.finishing.is_set():
                self.sent, self.rest = self.sent + self.rest, []
            else:
                self.sent = [*self.sent, "D", "D", "undo", "undo"]
        return self.answered != self.sent

    def _refused(self, error):
        assert error["code"] == "unavailable", error
        self.troubles["unavailable"] += 1
        time.sleep(0.1)
