"""A group's page, its points, its summary and its archive name the same winner of a day."""

import pytest

from leaderboard.day_result import winner_of
from leaderboard.groups import membership
from tests.leaderboard.groups.club import day, joined, page, post, set_season, skip
from tests.leaderboard.world import client_of, guest, play, store_closed_periods, win


@pytest.fixture
def rivals(owner, group):
    """Steady has the first solve, and Quick the best time."""
    steady, quick = joined(group, "Steady", "Quick")
    win(steady, 200_000)
    win(quick, 300_000)
    win(quick, 100_000, after_ms=400_000)
    play(owner, 30)
    return steady, quick


def winners(owner, group, of_day):
    client, among = client_of(owner), f"?group={group.key}"
    board = client.get(f"/leaderboard/{of_day}/{among}&board=best").context
    named = {
        winner_of(of_day, group).name,
        board["rows"][0].name,
        client.get(f"/api/leaderboard/{of_day}/{among}").json()["results"][0]["name"],
        *(row.winner.name for row in client.get(f"/archive/2027-06/{among}").context["days"] if row.day == of_day),
    }
    assert f"1. {board['rows'][0].name}" in board["summary"]
    for period in ("2027-W24", "2027-06"):
        rows = client.get(f"/api/standings/{period}/{among}").json()["results"]
        named |= {row["name"] for row in rows if row["days"].get(str(of_day)) == 100}
    return named


@pytest.mark.parametrize(("board", "winner"), [(None, "Steady"), ("first", "Steady"), ("best", "Quick")])
def test_all_follow_the_groups_one_board(owner, group, today, rivals, monkeypatch, board, winner):
    if board:
        set_season(owner, group, 0, 1, board=board)
    assert page(owner, group).context["day"].ranked[0].name == winner
    assert winners(owner, group, today) == {winner}
    skip(monkeypatch, days=20)
    store_closed_periods()
    assert winners(owner, group, today) == {winner}


def test_the_archive_opens_on_the_players_group(owner, group, today, rivals):
    client = client_of(owner)
    named = [client.get(path).context["days"][0].winner.name for path in ("/archive/", "/archive/2027-06/")]
    assert named == ["Steady", "Quick"]


def test_a_later_season_on_another_board_leaves_earlier_days_alone(owner, group, today, rivals, monkeypatch):
    set_season(owner, group, 1, 2, board="best")
    skip(monkeypatch, days=1)
    assert winners(owner, group, today) == {"Steady"}
    assert [group.board_on(day(offset)) for offset in (-1, 0, 30)] == ["first", "best", "best"]


@pytest.mark.parametrize(("board", "seasons"), [("best", 0), ("first", 1)])
def test_a_season_in_the_past_cannot_change_a_closed_weeks_board(
    owner, group, today, rivals, monkeypatch, board, seasons
):
    skip(monkeypatch, days=20)
    store_closed_periods()
    terms = {"first_day": today, "last_day": day(2), "board": board, "counted_days": 1}
    answer = post(owner, group, "seasons/new", **terms)
    assert ("have closed on another board" in answer.text, group.seasons.count()) == (not seasons, seasons)
    assert winners(owner, group, today) == {"Steady"}


def test_a_deleted_season_leaves_its_closed_days_their_winners(owner, group, today, rivals, monkeypatch):
    set_season(owner, group, 0, 1, board="best")
    skip(monkeypatch, days=20)
    store_closed_periods()
    post(owner, group, f"seasons/{group.seasons.get().pk}/delete")
    group.refresh_from_db()
    assert not group.seasons.exists()
    assert winners(owner, group, today) == {"Quick"}


def test_a_newcomer_takes_no_past_day_and_whoever_leaves_gives_none_away(owner, group, today, rivals, monkeypatch):
    win(newcomer := guest("Newcomer"), 50_000)
    skip(monkeypatch, days=1)
    membership.join(newcomer, group)
    assert winners(owner, group, today) == {"Steady"}
    post(rivals[0], group, "leave")
    assert winners(owner, group, today) == {"Steady"}
    rows = client_of(owner).get(f"/api/standings/week/?group={group.key}").json()["results"]
    assert [(row["name"], row["points"]) for row in rows] == [("Quick", 50), ("Owner", 30)]
