from datetime import timedelta

import pytest

from game import days
from leaderboard.ranking.board import Board
from leaderboard.ranking.outcomes import outcome_of, ranks_publicly
from tests.leaderboard.world import client_of, finish, guest, hint, morning, names_on, start, win

MINUTE = 60_000


def first_solve(day, player):
    return Board(day, "first").row_of(player)


def test_the_best_time_is_the_fastest_try_and_every_try_is_counted(today):
    player = guest()
    start(player)
    win(player, 90_000, 120)
    win(player, 70_000, 130)
    win(player, 80_000, 110)
    start(player)
    [row] = Board(today).rows()
    assert (row.time_ms, row.moves, row.tries) == (70_000, 130, 5)


def test_ties_go_to_fewer_moves_and_then_to_the_earlier_finish(today):
    later = start(guest("later"))
    win(guest("earlier"), 70_000, 100)
    finish(later, 70_000, 100)
    win(guest("fewer moves"), 70_000, 99)
    win(guest("faster"), 69_999, 200)
    assert names_on(Board(today)) == ["faster", "fewer moves", "earlier", "later"]


def test_first_solve_runs_from_the_first_sight_to_the_first_win(today):
    player = guest()
    start(player)
    win(player, 2 * MINUTE, after_ms=5 * MINUTE)
    win(player, MINUTE, after_ms=9 * MINUTE)
    row = first_solve(today, player)
    assert (row.time_ms, row.tries) == (7 * MINUTE, 2)


def test_setting_the_clock_back_does_not_shorten_a_first_solve(today):
    player = guest()
    start(player)
    win(player, MINUTE, after_ms=5 * MINUTE, started_at=morning() - timedelta(hours=1))
    assert first_solve(today, player).time_ms == 6 * MINUTE


def test_nor_does_a_reboot_into_an_earlier_time(today):
    player = guest()
    abandoned = start(player, elapsed_ms=4 * MINUTE)
    win(player, MINUTE, restart_of=abandoned, start_boot="again", started_at=morning() - timedelta(hours=1))
    assert first_solve(today, player).time_ms == 5 * MINUTE


def test_a_hinted_win_counts_as_solved_but_does_not_rank(today):
    run = start(guest())
    hint(run)
    run = finish(run, MINUTE)
    board = Board(today)
    assert (board.started, board.solved, board.total) == (1, 1, 0)
    assert outcome_of(run) == "hinted"
    assert not ranks_publicly(run)


@pytest.mark.parametrize("hinted_try_begins_ms", [0, 20 * 60 * MINUTE + 1], ids=["that day", "after midnight"])
def test_a_hint_in_another_try_bars_first_solve_but_not_best_time(today, hinted_try_begins_ms):
    player = guest()
    clean = start(player)
    hint(start(player, after_ms=hinted_try_begins_ms))
    finish(clean, MINUTE)
    assert Board(today).row_of(player).rank == 1
    assert first_solve(today, player) is None


def test_a_hint_after_the_first_win_leaves_it_standing_whatever_the_clock_says(today):
    player = guest()
    win(player, 2 * MINUTE)
    hint(start(player), at=morning() - timedelta(hours=1))
    win(player, MINUTE)
    assert first_solve(today, player).time_ms == 2 * MINUTE


@pytest.mark.parametrize(
    ("begun_s", "won_s", "outcome"),
    [(-60, 60, "ranked"), (-60, 1799, "ranked"), (-60, 1800, "practice"), (0, 60, "practice")],
)
def test_a_run_ranks_if_begun_before_midnight_and_won_before_the_day_closes(today, begun_s, won_s, outcome):
    day = today - timedelta(days=1)
    run = win(guest(), (won_s - begun_s) * 1000, day=day, started_at=days.ends_at(day) + timedelta(seconds=begun_s))
    assert outcome_of(run) == outcome
    assert (Board(day).total, Board(day).started, Board(today).started) == (outcome == "ranked", begun_s < 0, 0)


@pytest.mark.parametrize(("time_ms", "outcome"), [(80 * 250 - 1, "held"), (80 * 250, "ranked")])
def test_the_pace_counts_only_cards_moved_by_hand(today, limits, time_ms, outcome):
    run = win(guest(), time_ms, actions=["WF", "31*", "D", "undo"] * 40 + ["finish"])
    assert outcome_of(run) == outcome
    assert Board(today).total == Board(today, "first").total == Board(today).solved == (outcome == "ranked")


def test_the_pace_can_be_set(today, limits, settings):
    settings.CANFIELD_PACE_MS = 1000
    assert outcome_of(win(guest(), 79_000, actions=["WF"] * 80)) == "held"


def test_the_player_of_a_held_win_is_told(today, limits):
    player = guest()
    run = win(player, 1000, actions=["WF"] * 80)
    assert "held for review" in client_of(player).get(f"/api/result/{run.key}/").json()["explanation"]
    assert "held for review" in client_of(player).get("/leaderboard/").text
    assert client_of(guest()).get(f"/api/result/{run.key}/").status_code == 404
