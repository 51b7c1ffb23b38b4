"""Cups in the test's own process, made and entered through the API, on a clock that the test moves."""

from datetime import timedelta

from canfield_site import wiring
from game import clock, engine, modes
from game.cups import entering, lifecycle, limits
from game.cups.models import Cup, Round
from game.players.visitor import Visitor
from game.runs import starting
from tests.leaderboard import world
from tests.races.stage import DEAL, SOLUTION, moves_to_have_home, play

BREAK = limits.BREAK_MS / 1000
LEAD = 3600


def plant_decks():
    Round.objects.update(deck=engine.format_deck(engine.numbered_deck(DEAL)), solution=" ".join(SOLUTION))


def terms(**changes):
    starts = (clock.now() + timedelta(seconds=LEAD)).isoformat()
    return {"name": "Friday cup", "starts": starts, "rounds": 2, "minutes": 5} | changes


class Stage:
    """The first of the players makes the cup, which starts in an hour."""

    def __init__(self, time, players, *, entering=None, **changes):
        self.time, self.organiser = time, players[0]
        self.run(0)
        made = world.client_of(self.organiser).post("/api/cups/", terms(**changes))
        assert made.status_code == 200, made.json()
        self.key = made.json()["key"]
        plant_decks()
        for player in players if entering is None else entering:
            assert self.ask(player, "enter").status_code == 200

    @property
    def cup(self):
        return Cup.objects.get(key=self.key)

    def ask(self, player, action):
        return world.client_of(player).post(f"/api/cups/{self.key}/{action}/")

    def seen(self, by=None):
        return world.client_of(by or self.organiser).get(f"/api/cups/{self.key}/").json()

    def stands(self):
        return (seen := self.seen())["phase"], seen["round"]

    def standings(self):
        return [(row["rank"], row["name"], row["points"]) for row in self.seen()["standings"]]

    def run(self, seconds):
        """The server stays up, but nothing moves the cup on."""
        self.time.run(seconds)
        wiring.outages._was_well(clock.uptime_ms(), {})

    def wait(self, seconds):
        self.run(seconds)
        lifecycle.advance(self.cup.pk)

    def start(self):
        self.wait(LEAD + 0.01)

    def deal(self, number):
        return self.cup.rounds.get(number=number).deal

    def open(self, player, deal=None):
        visitor = Visitor("", "192.0.2.1")
        visitor.player = player
        return starting.open_deal(modes.installed["cup"], visitor, deal or self.seen(player)["deal"])

    def win(self, player):
        self.run(1)
        return play(self.open(player), SOLUTION)

    def stop_at(self, player, cards):
        run = play(self.open(player), moves_to_have_home(cards))
        entering.give_up(self.cup.pk, player, run.deal)
        return run

    def sit(self, player):
        assert self.ask(player, "sit").status_code == 200
        self.wait(5.01)
