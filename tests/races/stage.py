"""Rooms and races in the test's own process, on a clock that the test moves."""

import secrets
import time
from types import SimpleNamespace

from canfield_site import wiring
from game import clock, engine, modes
from game.contests.outages import before_deciding
from game.contests.racing import COUNTDOWN_MS
from game.players.visitor import Visitor
from game.races import limits, rooms
from game.races.messages import describe_room
from game.races.models import Room, Seat
from game.runs import pausing, starting, steps
from game.runs.live import LiveRun
from tests.support.vectors import WINS

DEAL = 13
SOLUTION = WINS[DEAL]


class Clock:
    def __init__(self, monkeypatch):
        self.wall, self.uptime_ms = time.time(), clock.uptime_ms()
        self._monkeypatch = monkeypatch
        monkeypatch.setattr(time, "time", lambda: self.wall)
        monkeypatch.setattr(clock, "uptime_ms", lambda: self.uptime_ms)

    def run(self, seconds):
        self.wall += seconds
        self.uptime_ms += round(seconds * 1000)

    def set_back(self, seconds):
        self.wall -= seconds

    def reboot(self):
        self._monkeypatch.setattr(clock, "BOOT", "another-boot")


def person(name):
    visitor = Visitor(secrets.token_hex(16), "192.0.2.1")
    visitor.ensure_player().name = name
    visitor.player.save()
    return visitor


def moves_to_have_home(count):
    game = engine.Game.start(engine.numbered_deck(DEAL))
    for move in SOLUTION:
        game = game.act(move)
        if game.position.cards_home == count:
            return SOLUTION[: game.moves]
    raise ValueError(count)


def play(run, actions):
    """As the play socket stores them."""
    run.refresh_from_db()
    if run.stops_at_ms is not None or run.set_aside:
        pausing.play_on(SimpleNamespace(player=run.player), run.key)
        run.refresh_from_db()
    live = LiveRun(run)
    for action in actions:
        step = live.step(action)
        assert steps.store_alone(step)
        live.advance(step)
    run.refresh_from_db()
    return run


class Stage:
    """A room whose next deal is always the same, and whose players stay connected unless they `vanish`."""

    def __init__(self, time, *names):
        self.time = time
        self.beat()
        self.people = [person(name) for name in names]
        self.connected = [visitor.player for visitor in self.people]
        self.id = rooms.create(self.people[0], 10).pk
        for visitor in self.people[1:]:
            rooms.join(self.id, visitor)

    @property
    def room(self):
        return describe_room(rooms.lock(self.id))

    @property
    def race(self):
        return self.room["race"]

    def column(self, field):
        return [(racer["name"], racer[field]) for racer in self.race["racers"]]

    def scores(self):
        return {seat["name"]: seat["score"] for seat in self.room["players"]}

    def wait(self, seconds):
        self.time.run(seconds)
        self.beat()
        Seat.objects.filter(player__in=self.connected).update(present_until=clock.now() + limits.PRESENCE)
        rooms.advance(self.id)

    def go_down(self, seconds):
        """Until a server is back, and leaves its first heartbeat."""
        self.time.run(seconds)
        before_deciding.send(None)
        self.beat()

    def beat(self):
        """As after a commit, which a test's transaction never makes."""
        wiring.outages._was_well(clock.uptime_ms(), {})

    def come_back(self, visitor):
        self.connected.append(visitor.player)
        rooms.join(self.id, visitor)

    def vanish(self, visitor):
        self.connected.remove(visitor.player)

    def get_ready(self, *visitors):
        made = {"next_deck": engine.format_deck(engine.numbered_deck(DEAL)), "next_solution": " ".join(SOLUTION)}
        Room.objects.filter(pk=self.id).update(**made)
        for visitor in visitors or self.people:
            rooms.set_ready(self.id, visitor.player, True)

    def start(self):
        self.get_ready()
        self.wait(COUNTDOWN_MS / 1000 + 0.001)

    def open(self, visitor):
        return starting.open_deal(modes.installed["race"], visitor, self.race["deal"])

    def play(self, visitor, actions=SOLUTION):
        return play(self.open(visitor), actions)

    def give_up(self, *visitors):
        for visitor in visitors:
            rooms.give_up(self.id, visitor.player)
