"""When a player's own cards are withheld. test_secrecy.py looks for any other way to them."""

import json

import pytest

from game.runs import pausing, starting
from tests.races.stage import DEAL, SOLUTION, person, play
from tests.replays.support import browser, close_the_day, daily_run, open_day, open_deal

pytestmark = pytest.mark.django_db

ALL = {"page", "api", "download"}


@pytest.fixture(autouse=True)
def time(monkeypatch, settings):
    return open_day(monkeypatch, settings)


def pause(visitor, run):
    pausing.pause(visitor, run.key, away_ms=None, seq=None, tab="")


def showing(visitor, run):
    client = browser(visitor)
    runs = json.loads(client.get("/profile/download/").getvalue())["runs"]
    answers = {
        "page": client.get(f"/replay/{run.key}/").status_code == 200,
        "api": client.get(f"/api/replay/{run.key}/").status_code == 200,
        "download": any(card for one in runs if one["run"] == run.key for card in one["deck"]),
    }
    return {way for way, shows in answers.items() if shows}


def test_a_pause_covers_every_try_of_the_deal_until_it_ends():
    me = person("Me")
    won = daily_run(me)
    assert showing(me, won) == ALL
    run = play(starting.restart(me, won.key), ["D", "undo"])
    assert showing(me, won) == showing(me, run) == {"api", "download"}
    pause(me, run)
    assert showing(me, won) == showing(me, run) == set()
    pausing.resume(me, run.key, away_ms=None, tab="")
    assert showing(me, won) == showing(me, run) == {"api", "download"}
    play(run, SOLUTION)
    assert showing(me, won) == showing(me, run) == ALL


def test_it_covers_no_other_deal_or_player_and_ends_with_the_day(time):
    me, other = person("Me"), person("Other")
    numbered, run = play(open_deal(me, DEAL), ["D"]), daily_run(me, ["D"])
    pause(me, numbered)
    pause(me, run)
    assert showing(me, numbered) == showing(other, daily_run(other)) == ALL
    close_the_day(time)
    assert showing(me, run) == ALL


def test_a_hinted_try_has_no_clock_to_protect():
    me = person("Me")
    run = starting.mark_hinted(me, daily_run(me, ["D"]).key)
    pause(me, run)
    assert showing(me, run) == ALL


def test_the_page_says_when_the_replay_opens():
    me = person("Me")
    page = browser(me).get(f"/replay/{daily_run(me, ['D']).key}/", headers={"Accept": "text/html"})
    assert "when you win or the day closes" in page.text
