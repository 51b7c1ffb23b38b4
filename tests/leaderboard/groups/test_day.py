import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game import clock
from game.races.models import Room
from leaderboard import moderation
from leaderboard.groups import day as group_day
from leaderboard.models import Result
from leaderboard.ranking.board import Board
from tests.leaderboard.groups.club import day, joined, page, post, set_season, skip
from tests.leaderboard.world import client_of, guest, start, win


@pytest.fixture
def played(owner, group):
    ann, bob, cas, dirk, hidden, cheat = joined(group, "Ann", "Bob", "Cas", "Dirk", "Hidden", "Cheat")
    win(guest("Stranger"), 50_000)
    win(ann, 61_000)
    win(bob, 60_000, hinted_at=clock.now())
    start(cas, most_home=12)
    start(dirk, most_home=30)
    start(dirk, most_home=3)
    start(owner, day(-1), most_home=40)
    moderation.set_status(win(hidden, 55_000).result, Result.Status.HIDDEN)
    win(cheat, 40_000)
    moderation.set_banned(cheat, True)


def test_the_day_has_every_member_once_and_nothing_of_hidden_wins_or_banned_players(group, today, played):
    found = group_day.of_board(Board(today, "first", group=group))
    assert [row.name for row in found.ranked] == ["Ann"]
    assert [
        [(member.name, member.cards_home) for member in some] for some in (found.hinted, found.trying, found.absent)
    ] == [
        [("Bob", 0)],
        [("Dirk", 30), ("Cas", 12), ("Hidden", 0)],
        [("Owner", 0)],
    ]


def test_the_groups_page_and_its_leaderboard_list_everybody(owner, group, played, monkeypatch):
    client = client_of(owner)
    for text in (
        page(owner, group).text,
        page(owner, group, "latest/").json()["html"],
        client.get(f"/leaderboard/?group={group.key}").text,
    ):
        assert all(f">{name}</bdi>" in text for name in ("Ann", "Bob", "Cas", "Dirk", "Hidden", "Owner"))
        assert all(words in text for words in ("30 of 52", "Not begun", "Summary for a chat"))
        assert not any(words in text for words in ("Cheat", "Stranger", "0:55", "52 of 52"))
    assert client.get(f"/api/leaderboard/today/?group={group.key}&accounts=1").json()["unsolved"] == []
    skip(monkeypatch, days=1)
    assert "Did not play" in client.get(f"/leaderboard/{day(-1)}/?group={group.key}").text


def test_the_summary_has_times_counts_and_points_and_not_the_invitation(owner, group, today, played):
    set_season(owner, group, 0, 5)
    assert page(owner, group).context["summary"].splitlines() == [
        "Card club · Canfield Daily",
        f"{today.day} {today:%B %Y} · First solve",
        "",
        "1. Ann · 1:01.0",
        "With a hint: Bob",
        "Still trying: Dirk 30/52, Cas 12/52, Hidden",
        "Yet to begin: Owner",
        "",
        f"Points so far, {group.seasons.get().title}",
        "1. Ann · 100",
        "2. Dirk · 30",
        "3. Bob · 25",
        "4. Cas · 12",
        "",
        f"http://testserver/groups/{group.key}/",
    ]


def test_a_large_group_has_a_short_summary_and_takes_no_more_queries(owner, group):
    def visit(*names):
        for player in joined(group, *names):
            win(player, 60_000)
        with CaptureQueriesContext(connection) as queries:
            assert page(owner, group, "members/").status_code == 200
            return page(owner, group), len(queries)

    _small, few = visit("First")
    large, many = visit(*(f"Colleague {number}" for number in range(29)))
    assert many <= few
    assert len(large.context["day"].ranked) == 30
    assert "10. Colleague 8 · 1:00.0\nand 20 more\n" in large.context["summary"]


def test_members_share_one_race_room_until_it_expires(owner, group, monkeypatch):
    (friend,) = joined(group, "Friend")
    room = post(owner, group, "race").url
    assert (post(friend, group, "race").url, Room.objects.get().get_absolute_url()) == (room, room)
    assert "1 player is there" in page(friend, group).text
    assert room not in client_of(guest()).get(f"/groups/join/{group.invitation}/").text
    skip(monkeypatch, hours=5)
    assert "Nobody is there" in page(friend, group).text
    skip(monkeypatch, hours=2)
    assert room not in page(friend, group).text
    assert post(friend, group, "race").url not in (room, group.get_absolute_url())


def test_a_room_shows_in_no_other_group_and_is_dropped_after_a_removal_or_its_openers_ban(owner, group):
    friend, pest = joined(group, "Friend", "Pest")
    room = post(friend, group, "race").url
    assert room not in client_of(friend).post("/groups/", {"name": "Other", "own_name": "Olga"}, follow=True).text
    post(owner, group, f"remove/{pest.pk}")
    assert room not in page(owner, group).text
    room = post(friend, group, "race").url
    moderation.set_banned(friend, True)
    assert room not in page(owner, group).text
    assert "banned from races" in post(friend, group, "race").text
