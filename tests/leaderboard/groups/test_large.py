"""A large group's pages do not grow with it, and what a process remembers of it stays true."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from game.club.models import Club
from game.models import Player
from game.players.names import follow_language, guest_name
from leaderboard import moderation
from leaderboard.groups import club, membership, standings
from leaderboard.groups.day import of_board
from leaderboard.models import Group, Membership, Result
from leaderboard.names import rename
from leaderboard.ranking import past_days
from leaderboard.ranking.board import Board
from leaderboard.standings import closing
from tests.leaderboard.groups.club import day, joined, page, set_season
from tests.leaderboard.world import account, client_of, guest, play, win


@pytest.mark.parametrize("is_club", [True, False])
@pytest.mark.parametrize("is_operator", [True, False])
def test_its_pages_on_a_closed_site_take_few_queries_and_show_one_page_of_rows(today, is_operator, is_club):
    boss, players = account(is_superuser=True), [guest(f"Member {number}") for number in range(90)]
    Club.objects.create(id=1, invitation_only=True)
    group = club.found("") if is_club else membership.create(boss, "Friends")
    for player in players:
        membership.join(player, group)
    Membership.objects.update(backdated=True)
    Player.objects.update(name_chosen=True)
    for number, player in enumerate(players[:30]):
        win(player, 60_000 + number)
    for first, last in ((-20, -10), (-9, 3)):
        win(players[0], 60_000, day=day(first))
        set_season(boss, group, first, last)
    closing.store(closing.count(group.closed_periods.get().pk))
    client, season = client_of(boss if is_operator else players[29]), group.seasons.latest("pk").get_absolute_url()

    for path, most_links in ((group.get_absolute_url(), 62), (season, 26), (f"{season}?page=2", 31), ("members/", 50)):
        path = path if path.startswith("/") else group.get_absolute_url() + path
        client.get(path)
        with CaptureQueriesContext(connection) as queries:
            text = client.get(path).text
        assert len(queries) <= 15, path
        assert 0 < text.count('href="/players/') <= most_links, path
        assert is_operator or "Member 29" in text, "their own row"


def test_the_remembered_days_follow_moderation_and_members(owner, group):
    jan, piet = joined(group, "Jan", "Piet")
    Membership.objects.update(backdated=True)
    for time_ms, player in enumerate((jan, piet, owner), 60_000):
        win(player, time_ms, day=day(-1))
    set_season(owner, group, -2, 3)

    def points():
        return {row.name: row.points for row in standings.of_season(group.seasons.get()).table.rows()}

    assert points() == points() == {"Jan": 100, "Piet": 75, "Owner": 50}
    win(owner, 60_000)
    assert points() == {"Owner": 150, "Jan": 100, "Piet": 75}
    moderation.set_status(Result.objects.get(run__player=jan), Result.Status.HIDDEN)
    assert points() == {"Owner": 150, "Piet": 100}
    moderation.set_banned(piet, True)
    assert points() == {"Owner": 200}
    moderation.set_banned(piet, False)
    membership.leave(piet, group)
    assert points() == {"Owner": 150}
    assert [(row.name, row.points) for row in page(owner, group).context["leaders"]] == [("Owner", 150)]


def test_the_season_line_beside_a_board_takes_one_query(owner, group, django_assert_num_queries):
    for time_ms, player in enumerate(joined(group, "Jan", "Piet"), 60_000):
        win(player, time_ms, day=day(-1))
    Membership.objects.update(backdated=True)
    set_season(owner, group, -2, 3)
    standings.around(group, day(0)).table.rows()
    win(owner, 60_000)

    group.refresh_from_db()
    with django_assert_num_queries(0):
        board = Board.of(day(0), group.remember_roster())
        assert list(board.members.values()) == ["Owner", "Jan", "Piet"]
    assert board.rows() and not board.unsolved()
    placings = of_board(board).placings
    with django_assert_num_queries(1):
        assert standings.beside(group, board.day, placings).table.row_of(owner).points == 100


@pytest.mark.parametrize("has_winner", [False, True])
def test_todays_short_reading_has_the_boards_leader_and_ranks(owner, group, has_winner):
    players = [guest(name) for name in ("Ann", "Bo", "Cas", "Dirk")]
    for player, home in zip(players, (12, 30, 30, 5), strict=True):
        membership.join(player, group)
        play(player, home)
    if has_winner:
        win(owner, 60_000)

    board, placings = Board.of(day(0), group), past_days.placings_today(group)

    rows = [*board.rows(), *board.unsolved()]
    assert placings.leader == rows[0].player_id
    assert [placings.rank_of(row.player_id) for row in rows] == [row.rank for row in rows]
    assert placings.rank_of(guest().pk) is None


def test_the_remembered_names_follow_every_way_to_change_one(owner, group):
    def names():
        return list(Group.objects.get().remember_roster().member_names().values())[1:]

    assert names() == []
    player = guest()
    Player.objects.filter(pk=player.pk).update(name=guest_name(player.browser))
    player.refresh_from_db()
    Membership.objects.bulk_create([Membership(group=group, player=player)])
    assert names() == [english := player.name]
    with translation.override("nl"):
        follow_language(player, player.browser)
    assert names() == [player.name] != [english]
    rename(player, "Janna")
    assert names() == ["Janna"]
    player.memberships.update(name="Jans")
    assert names() == ["Jans"]
    player.delete()
    assert names() == []
