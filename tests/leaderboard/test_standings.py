"""The standings' API and page, the win dialog's words, and trophies."""

import csv
import io
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.test import Client

from game import days
from game.players.visitor import Visitor
from leaderboard import limits, moderation
from leaderboard.accounts import merging, own_data
from leaderboard.groups import membership
from leaderboard.models import StoredFigure
from leaderboard.standings.periods import Period
from leaderboard.standings.trophies import trophies_of
from tests.leaderboard import world
from tests.leaderboard.world import client_of, downloaded
from tests.support.stopped_clock import stop_clock

MONDAY, SUNDAY = date(2026, 12, 21), date(2026, 12, 27)
WEEK = "/api/standings/2026-W52/"


@pytest.fixture(autouse=True)
def set_clock(db, monkeypatch):
    def to(day, hour=12, minute=0):
        stop_clock(monkeypatch, datetime(day.year, day.month, day.day, hour, minute, tzinfo=UTC))

    to(SUNDAY)
    return to


@pytest.fixture
def a_crowd_is_two(monkeypatch):
    monkeypatch.setattr(limits, "RESULTS_COUNTED_AT_ONCE", 1)


def nth(offset):
    return MONDAY + timedelta(days=offset)


def finish_in_order(day, *players):
    return [world.win(player, 60_000 + 1000 * place, day=day) for place, player in enumerate(players)]


def hinted_win(player, day=None):
    run = world.start(player, day)
    world.hint(run)
    return world.finish(run, 50_000)


def guests(*names):
    return [world.guest(name) for name in names]


def totals(path=WEEK, client=None):
    return [(row["rank"], row["name"], row["points"]) for row in (client or Client()).get(path).json()["results"]]


def won_by(player, viewer=None):
    world.store_closed_periods()
    return [f"{one.period} {one.group_key or ''}".strip() for one in trophies_of(player, viewer)]


def test_a_week_counts_the_best_five_days_and_lists_them_all():
    ann, bob, cy = guests("Ann", "Bob", "Cy")
    for offset in range(5):
        finish_in_order(nth(offset), *([ann, bob] if offset < 2 else [bob, ann]))
    hinted_win(ann, nth(5))
    finish_in_order(SUNDAY, ann, cy)
    finish_in_order(MONDAY - timedelta(days=1), cy)
    reply = world.client_of(ann).get(WEEK).json()
    assert reply["you"] == reply["results"][0]
    assert reply.pop("you") == {
        "rank": 1,
        "name": "Ann",
        "player": ann.pk,
        "points": 400,
        "days": dict(zip(map(str, map(nth, range(7))), [100, 100, 50, 50, 50, 25, 100], strict=True)),
        "dropped": ["2026-12-25", "2026-12-26"],
        "movement": 1,
    }
    assert [(row["rank"], row["points"], row["movement"]) for row in reply.pop("results")[1:]] == [
        (1, 400, 0),
        (3, 50, None),
    ]
    assert reply == {
        **{"period": "2026-W52", "board": "first", "best_days": 5, "total": 3, "next": None},
        **{"closed": False, "provisional": ["2026-12-27"]},
    }
    assert totals("/api/standings/2026-12/") == [(1, "Ann", 475), (2, "Bob", 400), (3, "Cy", 150)]

    page = world.client_of(ann).get("/leaderboard/standings/week/").text
    own = re.search(r'<tr class="you".*?</tr>', page)[0]
    assert re.findall(r"<s>(\d+)</s>", own) == ["25", "50"]
    assert re.findall(r'provisional">(\d+)<', own) == ["100"]
    assert "up 1 place since yesterday" in own


def test_a_month_counts_the_best_22_days():
    ann = world.guest("Ann")
    for back in range(23):
        finish_in_order(SUNDAY - timedelta(days=back), ann)
    assert totals("/api/standings/month/") == [(1, "Ann", 2200)]


def test_a_win_after_a_hint_gets_25_on_first_solve_and_ranks_with_a_mark_on_best_time():
    ann, bob = guests("Ann", "Bob")
    hinted_win(ann)
    finish_in_order(SUNDAY, ann, bob)
    assert totals() == [(1, "Bob", 100), (2, "Ann", 25)]
    assert totals(WEEK + "?board=best") == [(1, "Ann", 100), (2, "Bob", 50)]
    assert [row["after_hint"] for row in Client().get("/api/leaderboard/today/").json()["results"]] == [True, False]
    assert Client().get("/leaderboard/today/standings/").json()["html"].count("after a hint") == 1


def test_a_group_is_ranked_among_its_members_and_hidden_from_others():
    ann, bob, cy = guests("Ann", "Bob", "Cy")
    group = membership.create(bob, "Office")
    membership.join(cy, group)
    finish_in_order(MONDAY, ann, bob, cy)
    assert totals(f"{WEEK}?group={group.key}", world.client_of(cy)) == [(1, "Bob", 100), (2, "Cy", 50)]
    for path in (f"{WEEK}?", f"{WEEK}?format=csv&", "/leaderboard/standings/week/?"):
        assert world.client_of(cy).get(f"{path}group={group.key}").status_code == 200
        assert world.client_of(ann).get(f"{path}group={group.key}").status_code == 404


def test_pages_follow_each_other_and_each_has_your_own_row(monkeypatch):
    players = guests(*(f"Player {number}" for number in range(27)))
    finish_in_order(MONDAY, *players)
    client = world.client_of(players[-1])
    first = client.get(WEEK + "?board=best").json()
    second = client.get(first["next"]).json()
    assert [row["player"] for row in first["results"] + second["results"]] == [player.pk for player in players]
    assert (first["you"], second["next"], second["board"]) == (second["results"][-1], None, "best")
    assert client.get(WEEK + "?page=9999999").json()["results"] == []
    assert 'class="you after-gap" data-rank="27"' in client.get("/leaderboard/standings/week/").text

    assert len(client.get(WEEK + "?format=csv").text.splitlines()) == 28
    monkeypatch.setattr(limits, "ROWS_PER_SPREADSHEET", 26)
    rest = client.get(re.match("<(.*)>", client.get(WEEK + "?format=CSV&separator=semicolon")["Link"])[1])
    assert list(csv.reader(io.StringIO(rest.text), delimiter=";"))[1:] == [["27", "Player 26", "50", "50", *[""] * 6]]
    assert "Link" not in rest


@pytest.mark.parametrize(
    ("typed", "period", "first", "last"),
    [
        ("2026-w1", "2026-W01", "2025-12-29", "2026-01-04"),
        (" 2020W53", "2020-W53", "2020-12-28", "2021-01-03"),
        ("2024-2", "2024-02", "2024-02-01", "2024-02-29"),
        ("week", "2026-W52", "2026-12-21", "2026-12-27"),
        ("1999-W52", "1999-W52", "1999-12-27", "2000-01-02"),
    ],
)
def test_periods_are_iso_weeks_and_months(typed, period, first, last):
    parsed = Period.parse(typed)
    assert (str(parsed), str(parsed.first), str(parsed.last)) == (period, first, last)
    assert Client().get(f"/leaderboard/standings/{typed}/").status_code == 200


@pytest.mark.parametrize(
    ("path", "status"),
    [
        *((f"{period}/", 400) for period in ("2025-W53", "2026-W00", "2026-13", "0000-01", "2026-12-21", "soon")),
        *((f"{period}/", 404) for period in ("2026-W53", "9999-12", "9999-W52", "1999-12", "0001-W01")),
        *((f"week/?{query}", 400) for query in ("board=x", "page=0", "format=xml", "format=csv&separator=|")),
    ],
)
def test_a_bad_request_is_explained(path, status):
    response = Client().get(f"/api/standings/{path}")
    assert (response.status_code, set(response.json())) == (status, {"code", "message"})


def test_a_trophy_comes_when_the_period_closes_and_follows_hiding_bans_merges_and_deletions(set_clock):
    ann, bob, cy = guests("Ann", "Bob", "Cy")
    holder = world.account("Dee")
    of_ann, *_ = finish_in_order(MONDAY, ann, bob, cy)
    set_clock(nth(7), 0, 29)
    assert won_by(ann) == []
    set_clock(nth(7), 0, 30)
    assert (won_by(ann), won_by(bob)) == (["2026-W52"], [])
    assert "Winner of week 52 of 2026" in Client().get(ann.get_absolute_url()).text
    assert "Winner of week 52 of 2026" in world.client_of(ann).get("/profile/").text
    set_clock(date(2027, 1, 1))
    both = ["2026-12", "2026-W52"]
    moderation.set_status(of_ann.result, "hidden")
    assert (won_by(ann), won_by(bob)) == ([], both)
    moderation.set_banned(bob, True)
    assert (won_by(bob), won_by(cy)) == ([], both)
    merging.adopt_guest(holder.user, cy.browser)
    assert won_by(holder) == both
    moderation.set_status(of_ann.result, "accepted")
    assert won_by(holder) == []
    own_data.erase(Visitor(ann.browser, ""))
    assert won_by(holder) == both


def test_a_trophy_is_shared_on_equal_points_and_one_of_a_group_shows_to_its_members_alone(set_clock):
    ann, bob, cy, alone = guests("Ann", "Bob", "Cy", "Dee")
    group = membership.create(ann, "Office")
    membership.join(cy, group)
    membership.create(alone, "Just me")
    finish_in_order(MONDAY, ann, bob, cy, alone)
    finish_in_order(SUNDAY, bob, ann, cy, alone)
    set_clock(nth(8))
    assert won_by(ann, bob) == won_by(bob, ann) == ["2026-W52"]
    assert won_by(ann, cy) == ["2026-W52", f"2026-W52 {group.key}"]
    assert won_by(alone, alone) == []


def test_a_trophy_goes_to_the_next_however_old_it_is(set_clock):
    ann, bob = guests("Ann", "Bob")
    of_ann, _ = finish_in_order(date(2020, 11, 2), ann, bob)
    assert won_by(bob) == []
    moderation.set_status(of_ann.result, "hidden")
    assert won_by(bob) == ["2020-11", "2020-W45"]


def test_a_trophy_stays_when_it_is_no_longer_recent_and_still_follows_moderation(set_clock):
    ann = world.guest()
    [run] = finish_in_order(date(2026, 11, 2), ann)
    assert won_by(ann) == ["2026-11", "2026-W45"]
    set_clock(date(2030, 1, 1))
    assert [trophy["period"] for trophy in downloaded(client_of(ann))["trophies"]] == [
        "2026-11",
        "2026-W45",
    ]
    moderation.set_status(run.result, "hidden")
    assert won_by(ann) == []


def test_a_crowds_standings_are_stored_and_follow_every_change(a_crowd_is_two, set_clock):
    ann, bob, cy, dee = guests("Ann", "Bob", "Cy", "Dee")
    of_ann, *_ = finish_in_order(MONDAY, ann, bob, cy)
    hinted_win(dee, nth(1))
    assert Client().get(WEEK).status_code == 503
    world.recount()
    assert totals() == [(1, "Ann", 100), (2, "Bob", 75), (3, "Cy", 50), (4, "Dee", 25)]
    assert world.recount() == days.ends_at(SUNDAY)

    # Until the next count, a ban only takes the name off the sheet.
    world.win(cy, 60_000)
    moderation.set_banned(bob, True)
    assert totals() == [(1, "Ann", 100), (3, "Cy", 50), (4, "Dee", 25)]
    world.recount()
    assert totals() == [(1, "Cy", 150), (2, "Ann", 100), (3, "Dee", 25)]
    assert world.client_of(cy).get(WEEK).json()["you"]["movement"] == 1

    set_clock(nth(7), 0, 1)
    world.recount()
    assert world.client_of(cy).get(WEEK).json()["you"]["movement"] is None
    set_clock(nth(8))
    assert (won_by(cy), won_by(ann)) == (["2026-W52"], [])
    moderation.set_status(of_ann.result, "hidden")
    world.recount()
    assert world.store_closed_periods()
    assert not StoredFigure.objects.filter(kind="standings", key__startswith=str(SUNDAY))
    assert totals() == [(1, "Cy", 200), (2, "Dee", 25)]


def test_a_change_that_leaves_every_count_of_players_the_same_is_noticed(a_crowd_is_two):
    ann, bob = guests("Ann", "Bob")
    finish_in_order(MONDAY, ann, bob)
    world.recount()
    world.win(bob, 60_000, moves=99, day=MONDAY)
    world.recount()
    assert totals(WEEK + "?board=best") == [(1, "Bob", 100), (2, "Ann", 50)]


def test_the_sites_earlier_days_are_stored_and_follow_moderation(monkeypatch):
    monkeypatch.setattr(limits, "RESULTS_COUNTED_EACH_TIME", 0)
    ann, bob = guests("Ann", "Bob")
    first, _second = finish_in_order(MONDAY, ann, bob)
    assert totals() == [(1, "Ann", 100), (2, "Bob", 50)]
    stamp = StoredFigure.objects.get().stamp
    finish_in_order(SUNDAY, bob)
    assert totals() == [(1, "Bob", 150), (2, "Ann", 100)]
    assert StoredFigure.objects.get().stamp == stamp
    moderation.set_status(first.result, "hidden")
    assert totals() == [(1, "Bob", 200)]
