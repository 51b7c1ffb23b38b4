"""What a day comes to for everyone who plays it."""

from datetime import timedelta

import pytest

from game import days, engine
from game.models import Run
from game.runs import starting, steps
from game.runs.live import LiveRun
from leaderboard import moderation
from leaderboard.accounts import merging, own_data
from leaderboard.day_result import result_of, winner_of
from leaderboard.models import Group, Membership, PlayedDay, Result
from leaderboard.ranking.board import Board
from leaderboard.ranking.recording import updating_boards
from tests.leaderboard import world
from tests.leaderboard.world import account, client_of, finish, guest, hint, play, reach, start, win
from tests.support.stopped_clock import stop_clock
from tests.support.vectors import WINS

DAY = timedelta(days=1)


def below(board):
    return [(row.rank, row.name, row.home) for row in board.unsolved()]


def play_until(run, home):
    """Through the engine and the statement that stores a move."""
    live = LiveRun(Run.objects.get(pk=run.pk))
    while live.game.position.cards_home < home:
        step = live.step(engine.parse_action(WINS[13][live.seq]))
        assert steps.store_alone(step)
        live.advance(step)
    return live


def home_of(player, day):
    """As the moves left it, which must be what counting it afresh gives."""
    kept = result_of(player, day), below(Board(day))
    with updating_boards(player.pk):
        pass
    assert (result_of(player, day), below(Board(day))) == kept
    return kept[0] and kept[0].home


def test_today_gives_the_askers_result_and_yesterdays_winner(today):
    me, femke = guest("Me"), guest("Femke")
    win(femke, 200_000, day=today - DAY)
    win(femke, 100_000)
    play(guest("Far"), 51)
    play(me, 31)
    play(me, 12)
    start(guest("Only looked"))
    assert (
        client_of(me).get("/api/today/").json().items()
        >= {
            "date": str(today),
            "streak": 1,
            "result": {"solved": False, "home": 31, "time_ms": None, "rank": 3, "of": 3, "points": 31},
            "yesterday": {"date": str(today - DAY), "result": None, "winner": "Femke"},
        }.items()
    )
    assert result_of(femke, today) == (True, 52, 100_000, 1, 3, 100)


def test_asking_for_today_starts_nothing(today, client):
    assert client.get("/api/today/").json().items() >= {"streak": 0, "result": None}.items()
    assert not Run.objects.exists()


def test_ranks_go_on_after_the_board_and_equal_counts_share_one(today, client):
    win(guest("Winner"), 100_000)
    players = [play(guest(name), home).player for name, home in [("A", 9), ("B", 50), ("C", 9), ("D", 2)]]
    answer = client.get("/api/leaderboard/today/").json()
    assert answer["unsolved"][0] == {"rank": 2, "name": "B", "player": players[1].pk, "home": 50}
    assert [(row["rank"], row["name"]) for row in answer["unsolved"]] == [(2, "B"), (3, "A"), (3, "C"), (5, "D")]
    assert [result_of(player, today).points for player in players] == [9, 49, 9, 2]
    assert [row.name for row in Board(today).unsolved(skip=2, count=1)] == ["C"]


def test_the_unsolved_have_pages_too(today, client):
    for number in range(27):
        play(guest(), 2 + number % 2)
    first = client.get("/api/leaderboard/today/").json()
    second = client.get(first["next"]).json()
    assert len({row["player"] for row in first["unsolved"] + second["unsolved"]}) == 27
    assert (second["unsolved"][-1]["rank"], second["next"]) == (14, None)


def test_an_undo_lowers_nothing(today):
    player = guest()
    run = start(player)
    assert home_of(player, today) is None
    live = play_until(run, 5)
    assert steps._store_steps([live.step(engine.parse_action("undo"))]) == [True]
    assert home_of(player, today) == 5


def test_the_first_hint_stops_the_count_in_every_try(today):
    player = guest()
    earlier, hinted = start(player), start(player)
    play_until(earlier, 6)
    play_until(hinted, 3)
    starting.mark_hinted(world.visitor_of(player), hinted.key)
    later = start(player)
    for run in (earlier, hinted, later):
        play_until(run, 9)
    starting.mark_hinted(world.visitor_of(player), later.key)
    assert home_of(player, today) == 6


def test_a_hint_before_any_card_leaves_the_base_card(today):
    player = guest()
    hint(run := start(player))
    play_until(run, 4)
    assert home_of(player, today) == 1


def test_cards_count_until_the_day_closes_in_a_run_begun_that_day(today, monkeypatch):
    player, late, idle = guest(), guest(), guest()
    run, untouched = start(player), start(idle)
    play_until(run, 3)
    stop_clock(monkeypatch, days.ends_at(today) + timedelta(minutes=29))
    play_until(run, 5)
    play_until(start(late, today, started_at=days.ends_at(today)), 5)
    stop_clock(monkeypatch, days.closes_at(today))
    play_until(run, 52)
    play_until(untouched, 8)
    assert [home_of(one, today) for one in (player, late, idle)] == [5, None, None]


@pytest.mark.parametrize(("home", "points"), [(10, 25), (31, 31), (51, 49)])
def test_a_win_with_a_hint_stands_below_the_board(today, home, points):
    player = guest("Helped")
    hint(run := play(player, home))
    finish(run, 100_000)
    assert result_of(player, today) == (True, home, None, 1, 1, points)

    win(player, 90_000, after_ms=200_000)
    assert result_of(player, today) == (True, home, 90_000, 1, 1, points)
    assert (below(Board(today)), below(Board(today, "first"))) == ([], [(1, "Helped", home)])


@pytest.mark.parametrize("status", ["held", "hidden"])
def test_a_win_that_is_set_aside_takes_its_try_along(today, status):
    player = guest("Fast")
    play(player, 7)
    result = Result.objects.get(run=finish(play(player, 51), 100_000))
    moderation.set_status(result, status)
    assert result_of(player, today) == (False, 7, None, 1, 1, 7)
    moderation.set_status(result, "accepted")
    assert (result_of(player, today).points, below(Board(today))) == (100, [])


def test_a_banned_player_keeps_only_their_streak(today):
    player = guest("Out")
    run = play(player, 7)
    moderation.set_banned(player, True)
    reach(run, 9)
    assert (result_of(player, today), below(Board(today))) == ((False, 9, None, None, 0, 0), [])
    assert client_of(player).get("/api/today/").json()["streak"] == 1
    moderation.set_banned(player, False)
    assert below(Board(today)) == [(1, "Out", 9)]


def test_merging_takes_the_furthest_try_and_deleting_leaves_nothing(today):
    holder, visitor = account("Zoe"), guest()
    play(holder, 7)
    play(visitor, 20)
    assert below(Board(today, accounts_only=True)) == [(1, "Zoe", 7)]
    merging.adopt_guest(holder.user, visitor.browser)
    assert below(Board(today)) == below(Board(today, accounts_only=True)) == [(1, "Zoe", 20)]
    own_data.erase(world.visitor_of(holder))
    assert (Board(today).played, PlayedDay.objects.count()) == (0, 0)


def test_a_hint_as_a_guest_stops_the_accounts_count_from_then_on(today, monkeypatch):
    holder, visitor, began = account(), guest(), world.morning()
    stop_clock(monkeypatch, began + timedelta(minutes=1))
    run = start(holder)
    play_until(run, 4)
    hint(start(visitor), at=began + timedelta(minutes=2))
    stop_clock(monkeypatch, began + timedelta(minutes=3))
    play_until(run, 9)
    merging.adopt_guest(holder.user, visitor.browser)
    assert home_of(holder, today) == 4


def test_a_banned_guest_brings_no_cards_to_an_account(today):
    holder, visitor = account(), guest()
    play(visitor, 40)
    moderation.set_banned(visitor, True)
    merging.adopt_guest(holder.user, visitor.browser)
    assert result_of(holder, today) is None


def test_a_group_ranks_its_own_members_on_its_own_board(today):
    group = Group.objects.create(name="Friends")
    steady, quick, stuck = guest("Steady"), guest("Quick"), guest("Stuck")
    for player in (steady, quick, stuck):
        Membership.objects.create(group=group, player=player)
    win(steady, 200_000)
    win(quick, 300_000)
    win(quick, 100_000, after_ms=400_000)
    play(stuck, 12)
    play(guest(), 30)
    assert (winner_of(today).name, winner_of(today, group).name) == ("Quick", "Steady")
    board = Board.of(today, group)
    assert (board.row_of(quick).rank, board.row_of(quick).time_ms, board.played) == (2, 300_000, 3)
    assert [(row.rank, row.name, row.home) for row in board.unsolved()] == [(3, "Stuck", 12)]


def test_the_streak_counts_days_played(today):
    player = guest()
    win(player, 100_000, day=today - 2 * DAY)
    play(player, 2, today - DAY)
    start(player, today - 3 * DAY)
    play(player, 30)
    assert client_of(player).get("/api/statistics/").json()["daily_streak"] == {"current": 3, "longest": 3}


def test_the_further_cards_of_a_commit_take_three_statements(today, django_assert_num_queries):
    ann, bob, cas = (play(guest(), home).player_id for home in (2, 3, 9))
    # Two tries of one player can share a commit, and one can be behind their best.
    moves = [world.Further(player, today, home) for player, home in ((ann, 5), (ann, 3), (bob, 4), (cas, 8))]
    with django_assert_num_queries(3):
        world.got_further.send(Run, moves=moves)
    assert Board(today).homes == {5: 1, 4: 1, 9: 1}
    assert [(row.player_id, row.home) for row in Board(today).unsolved()] == [(cas, 9), (ann, 5), (bob, 4)]
