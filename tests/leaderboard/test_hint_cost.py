"""The warning before a hint, held against what then happens on the boards."""

import pytest

from game.runs import starting
from leaderboard import moderation
from tests.races.stage import DEAL, SOLUTION, person, play
from tests.replays.support import browser, daily_run, open_day, open_deal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def time(monkeypatch, settings):
    return open_day(monkeypatch, settings)


@pytest.fixture
def me():
    return person("Me")


def cost(visitor, run, language="en"):
    return browser(visitor).get(f"/api/result/{run.key}/", headers={"Accept-Language": language}).json()["hint_cost"]


def boards_after_hint_and_clean_win(visitor, run):
    play(starting.restart(visitor, starting.mark_hinted(visitor, run.key).key), SOLUTION)
    return set(visitor.player.entries.values_list("board", flat=True))


def test_before_a_first_win_it_costs_first_solve(me):
    run = daily_run(me, [])
    assert "costs you First solve" in cost(me, run) and "can still rank on Best time" in cost(me, run)
    assert "kost je ook Eerste oplossing" in cost(me, run, "nl")
    assert boards_after_hint_and_clean_win(me, run) == {"best"}


def test_after_a_win_the_times_stay(me):
    run = starting.restart(me, daily_run(me).key)
    assert "leaderboard stay" in cost(me, run) and "First solve" not in cost(me, run)
    assert boards_after_hint_and_clean_win(me, run) == {"best", "first"}


def test_a_hidden_win_is_no_first_win(me):
    won = daily_run(me)
    moderation.set_status(won.result, "hidden")
    run = starting.restart(me, won.key)
    assert "costs you First solve" in cost(me, run)
    assert boards_after_hint_and_clean_win(me, run) == {"best"}


def test_first_solve_is_lost_only_once(me):
    hinted = starting.mark_hinted(me, daily_run(me, []).key)
    assert cost(me, hinted) is None
    assert "already cost you First solve" in cost(me, starting.restart(me, hinted.key))


def test_after_midnight_no_new_try_is_promised(me, time):
    run = daily_run(me, [])
    time.run(12 * 3600 + 60)
    assert "costs you First solve" in cost(me, run) and "new try" not in cost(me, run)
    assert boards_after_hint_and_clean_win(me, run) == set()


def test_it_costs_nothing_where_no_rank_is_at_stake(me):
    assert cost(me, open_deal(me, DEAL)) is cost(me, daily_run(me)) is None
