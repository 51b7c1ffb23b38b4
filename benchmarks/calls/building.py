"""The sites that are measured, and who visits them. Django must be set up first."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import connection, transaction
from django.test import Client

from benchmarks.club import club_with_history
from benchmarks.crowd import add_history
from game import days
from game.models import Player
from game.players.cookie import COOKIE_NAME, browser_of, new_token
from game.players.visitor import Visitor
from game.queries import schema
from leaderboard import recounting
from leaderboard.accounts.merging import become_account
from leaderboard.models import Group
from leaderboard.ranking import tally
from leaderboard.streaks import ZONE_COOKIE
from tests.leaderboard import contests, world
from tests.nonsense.lived_in import TYPED, LivedIn

NUMBERED_GAMES, CONTESTS = 1500, 50


def build(size: int) -> None:
    schema.migrate()
    club_with_history(size)
    _do_the_jobs()


def _do_the_jobs() -> None:
    with transaction.atomic():
        while tally.needs_folding():
            tally.fold()
        world.store_closed_periods()
        for figure in recounting.outdated(recounting.to_keep()):
            figure.store(figure.count())


class Visitors(LivedIn):
    """The veteran is the club's strongest player and its owner, and has 2,000 games. The newcomer has only a cookie."""

    def __init__(self) -> None:
        schema.migrate()
        self.veteran, self.rival = Player.objects.order_by("pk")[:2]
        with transaction.atomic():
            self._make_history()
            self.furnish(self.veteran, self.rival)
        _do_the_jobs()
        if connection.vendor == "postgresql":  # As its autovacuum would within a minute. SQLite gets no such help.
            connection.cursor().execute("ANALYZE")
        self.club = Group.objects.get(is_club=True)
        self._values |= {"key": self.club.key, "invitation": self.club.invitation}
        self._values |= {"season_id": self.club.seasons.get().pk, "yesterday": days.today() - timedelta(days=1)}
        operator = world.account("Operator", is_staff=True, is_superuser=True)
        self._clients = {"veteran": _signed_in(self.veteran), "operator": _signed_in(operator)}

    @property
    def values(self) -> dict[str, Any]:
        return {**self._values, "veteran": self.veteran.pk}

    def player(self) -> Player:
        """Whoever is visiting now. A newcomer becomes a player by this."""
        return Visitor(browser_of(self.cookies[COOKIE_NAME].decode()), "").ensure_player()

    def become(self, who: str) -> None:
        self.cookies = (self._clients.get(who) or {COOKIE_NAME: new_token().encode()}) | {ZONE_COOKIE: b"UTC"}
        self.client = Client(headers={"Accept": "text/html"}, SERVER_NAME="localhost")

    def _make_history(self) -> None:
        for player, name in ((self.veteran, "Veteran"), (self.rival, TYPED["login"])):
            become_account(player, User.objects.create_user(name, f"{name.lower()}@example.org", world.PASSWORD))
            player.refresh_from_db()
            contests.rate(player, 1500)
        add_history(self.veteran, NUMBERED_GAMES)
        for number in range(CONTESTS):
            contests.duel(self.veteran, "won", self.rival, after=1500 + number, change=1)
            contests.race(self.veteran, self.rival)


def _signed_in(player: Player) -> dict[str, bytes]:
    client = world.client_of(player)
    client.cookies[ZONE_COOKIE] = "UTC"
    client.get("/profile/", SERVER_NAME="localhost")  # This makes the browser one of the account's devices.
    del client.cookies[settings.CSRF_COOKIE_NAME]  # A Request brings its own.
    return {name: cookie.value.encode() for name, cookie in client.cookies.items()}
