"""The pages of the Boards place."""

import re
from datetime import timedelta

import pytest

from leaderboard.groups import membership
from leaderboard.live.todays_board import read_standings
from leaderboard.ranking.board import Board
from tests.leaderboard.groups.club import set_season, skip
from tests.leaderboard.world import account, client_of, finish, guest, play, reach, recount, store_closed_periods, win


def table(client, path):
    """The rows of the day's table as text."""
    html = client.get(path).text.split('id="ranking"')[1].split("</table>")[0]
    return [" ".join(re.sub("<.*?>", " ", row).split()) for row in re.findall("<tr class.*?</tr>", html)]


def test_the_table_has_both_times_and_sorts_by_either(today, client):
    win(guest("Steady"), 200_000)
    win(quick := guest("Quick"), 300_000)
    win(quick, 100_000, after_ms=300_000)
    play(guest("Stuck"), 31)
    stuck = "3 Stuck Cards home: 31 of 52"
    assert table(client, "/leaderboard/") == ["1 Quick 1:40.0 5:00.0 100 2", "2 Steady 3:20.0 3:20.0 100 1", stuck]
    assert table(client, "/leaderboard/?board=first") == [
        "1 Steady 3:20.0 3:20.0 100 1",
        "2 Quick 1:40.0 5:00.0 100 1",
        stuck,
    ]


def test_pages_run_on_from_the_board_to_the_unsolved_and_hold_the_own_row(today):
    for number in range(24):
        win(guest(), 60_000 + number)
    for home in (9, 8, 7):
        play(last := guest(f"P{home}"), home)
    first_page, second_page = (table(client_of(last), f"/leaderboard/?page={page}") for page in (1, 2))
    assert [row.split()[:2] for row in first_page[24:]] == [["25", "P9"], ["27", "P7"]]
    assert [row.split()[:2] for row in second_page] == [["26", "P8"], ["27", "P7"]]


def test_the_place_opens_on_my_group(today):
    me = guest()
    group = membership.create(me, "Office")
    opened = client_of(me).get("/leaderboard/").context
    assert (opened["group"], client_of(me).get(opened["everyone"]).context["group"]) == (group, None)


def test_the_calendar_has_how_far_each_day_got(today):
    me, yesterday = guest(), today - timedelta(days=1)
    win(me, 60_000, day=yesterday)
    play(me, 31)
    long_ago = today - timedelta(days=300)
    play(me, 12, long_ago)
    assert [client_of(me).get(f"/leaderboard/{day}/calendar/").json() for day in (today.replace(day=1), long_ago)] == [
        {"solved": [str(yesterday)], "homes": {str(today): 31}},
        {"solved": [], "homes": {str(long_ago): 12}},
    ]
    assert client_of(me).get("/api/statistics/").json()["home_this_month"] == {str(today): 31}


@pytest.mark.parametrize("wins", [False, True])
def test_a_player_who_moves_while_the_page_is_read_is_on_it_once(today, monkeypatch, wins):
    run, read_own_row = play(me := guest(), 8), Board.unsolved_row

    def and_then_move(*arguments):
        row = read_own_row(*arguments)
        finish(run, 60_000) if wins else reach(run, 9)
        vars(arguments[0]).pop("_tally")
        return row

    monkeypatch.setattr(Board, "unsolved_row", and_then_move)
    assert client_of(me).get("/leaderboard/").text.count(f'data-player="{me.pk}"') == 1


def test_the_live_board_follows_each_card(today):
    run = play(guest("Stuck"), 2)
    before = read_standings(today)
    reach(run, 3)
    message, homes = read_standings(today)
    assert (message["played"], message["unsolved"]) == (
        1,
        [{"rank": 1, "name": "Stuck", "player": run.player_id, "home": 3}],
    )
    assert homes != before[1]


@pytest.mark.parametrize("has_season", [True, False])
@pytest.mark.parametrize("has_solved", [True, False])
def test_no_page_takes_more_than_15_queries(today, monkeypatch, django_assert_max_num_queries, has_solved, has_season):
    me = account()
    group = membership.create(me, "Office")
    seasons = [set_season(me, group, 0, 30).url] if has_season else []
    others = [guest() for _ in range(3)]
    for days_later in (7, 0):
        for number, player in enumerate(others):
            membership.join(player, group)
            win(player, 60_000) if number else play(player, 9)
        win(me, 90_000) if has_solved else play(me, 5)
        skip(monkeypatch, days=days_later)
    store_closed_periods()
    recount()
    client = client_of(me)
    pages = [f"/leaderboard/{day}/" for day in ("today", today, f"{today}/standings")]
    pages += [f"/leaderboard/standings/{period}/" for period in ("week", "month", "2027-W24")] + ["/archive/"]
    paths = [page + among for page in pages for among in ("", f"?group={group.key}")]
    paths += ["/leaderboard/", "/api/today/", f"/groups/{group.key}/", *seasons]
    client.get("/about/")  # Makes the browser a device of the account.
    for path in paths:
        with django_assert_max_num_queries(15, info=path):
            assert client.get(path).status_code == 200
