from datetime import timedelta

import pytest

from game import days, engine
from game.engine.notation import ACTIONS
from game.models import DailyDeal, Run
from game.replays import solutions
from tests.leaderboard.contests import race
from tests.leaderboard.world import DECK, client_of, guest
from tests.replays.test_sharing import embedded
from tests.support.vectors import WINS

pytestmark = pytest.mark.django_db

LINK = solutions.link_to("13", engine.CLASSIC, WINS[13])


@pytest.fixture
def friend(settings):
    settings.CANFIELD_LIMITS = False
    return client_of(guest())


def daily(days_ago):
    day = days.today() - timedelta(days=days_ago)
    return str(DailyDeal.objects.create(day=day, deck=DECK, solution=" ".join(WINS[13])).day)


def test_every_action_has_a_letter():
    assert len(set(solutions.LETTERS)) >= len(ACTIONS)


@pytest.mark.parametrize("tail", ["", ".", ")!"])
def test_a_link_plays_its_own_moves_and_starts_no_run(friend, tail):
    shown = embedded(friend.get(LINK + tail), "recording")
    assert (shown["seen"], shown["actions"]) == (DECK.split(), WINS[13])
    assert not Run.objects.exists()


@pytest.mark.parametrize(
    "link", [LINK[:-9], LINK.replace("/13/", "/14/"), LINK + "é1", LINK + "99", "/solution/13/", LINK + "a" * 5000]
)
def test_a_link_that_does_not_win_says_so(friend, link):
    page = friend.get(link)
    assert (page.status_code, "no whole solution" in page.text) == (400, True)


def test_a_closed_day_needs_no_moves(friend):
    assert embedded(friend.get(f"/solution/{daily(2)}/"), "recording")["actions"] == WINS[13]
    assert friend.get("/solution/2001-02-03/").status_code == 404


def test_a_secret_deal_answers_the_same_to_right_and_wrong_moves(friend):
    for deal, status in (daily(0), 409), (daily(-1), 404), (race(guest(), ended=False)[0].run.deal, 404):
        for moves in WINS[13], WINS[13][::-1], None:
            assert friend.get(solutions.link_to(deal, engine.CLASSIC, moves)).status_code == status
