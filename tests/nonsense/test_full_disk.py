"""No page needs to write in order to be read."""

from datetime import UTC, timedelta

import pytest
from django.db import OperationalError, connection

from game import clock
from game.models import Player
from leaderboard import limits
from leaderboard.statistics.overview import statistics
from tests.leaderboard import world
from tests.nonsense.lived_in import VISITORS, LivedIn
from tests.nonsense.test_every_route import status_of

# As on a server, where a write that fails spoils no later query.
pytestmark = pytest.mark.django_db(transaction=True)

FIRST_STEPS_OF_A_CHANGE = {"/accounts/password/reset/key/%(uidb36)s-%(key)s/", "/admin/club/club/", "/api/push/"}


def without_room(execute, statement, *more):
    if statement.lstrip().upper().startswith(("INSERT", "UPDATE", "DELETE")):
        raise OperationalError("database or disk is full")
    return execute(statement, *more)


@pytest.mark.parametrize("visitor", VISITORS)
def test_every_page_is_answered_as_usual_while_nothing_can_be_stored(visitor, monkeypatch):
    site = LivedIn(visitor)
    # So that a visit would be noted, and statistics stored.
    Player.objects.update(seen_at=clock.now() - timedelta(days=3))
    monkeypatch.setattr(limits, "TRIES_COUNTED_EACH_TIME", 0)
    pages = [page for page in site.requests() if page.method == "GET" and page.route not in FIRST_STEPS_OF_A_CHANGE]
    with connection.execute_wrapper(without_room):
        refused = [(page, status) for page in pages if (status := page.send()) >= 400]

    assert [page.route for page, status in refused if status >= 500 or status != status_of(page)] == []


def test_statistics_that_cannot_be_stored_are_right_too(monkeypatch):
    monkeypatch.setattr(limits, "TRIES_COUNTED_EACH_TIME", 0)
    player = world.guest("Walker")
    world.win(player, 60_000)
    with connection.execute_wrapper(without_room):
        shown = statistics(player, UTC)
    assert shown["best_ms"] == 60_000
    assert shown == statistics(player, UTC)
