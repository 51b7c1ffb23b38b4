"""The rules of a run's own clock, without a socket."""

import pytest

from game import days, modes
from game.models import Run
from game.runs import journal, pausing, starting
from game.runs.live import LiveRun
from leaderboard.ranking.board import Board
from tests.races.stage import SOLUTION, person, play

HOUR = 3600


class Game:
    def __init__(self, time, deal="today"):
        self.wait, self.visitor = time.run, person("Ann")
        self.mode, self.deal = modes.find(deal)
        self.run = self.open()

    def open(self):
        return starting.open_deal(self.mode, self.visitor, self.deal)

    def restart(self, run=None):
        self.run = starting.restart(self.visitor, (run or self.run).key)

    def pause(self, run=None, away_ms=None, seq=None, tab=""):
        paused = pausing.pause(self.visitor, (run or self.run).key, away_ms=away_ms, seq=seq, tab=tab)
        return paused.stops_at_ms is not None

    def resume(self, run=None, away_ms=None, tab=""):
        pausing.resume(self.visitor, (run or self.run).key, away_ms=away_ms, tab=tab)

    def seconds(self, run=None):
        return LiveRun(Run.objects.get(pk=(run or self.run).pk)).elapsed_ms / 1000

    def boards(self):
        rows = (Board(days.today(), name).row_of(self.visitor.player).as_json() for name in ("best", "first"))
        return [(row["time_ms"] / 1000, row["pauses"]) for row in rows]


@pytest.fixture
def game(time):
    return Game(time)


def test_a_run_that_can_rank_pays_the_first_ten_seconds_of_each_pause(game):
    game.wait(30)
    for pause, reading in ((4, 34), (8 * HOUR, 44), (11, 54)):
        game.pause()
        game.wait(pause / 2)
        game.pause()
        game.wait(pause / 2)
        assert game.seconds() == reading
        game.resume()
        game.resume()
        assert game.seconds() == reading
    game.wait(6)
    play(game.run, SOLUTION)
    assert game.boards() == [(60, 3), (60, 3)]
    assert game.run.won_at.hour == 14


@pytest.mark.parametrize("why", ["numbered", "hinted"])
def test_any_other_run_stops_at_once(time, why):
    game = Game(time, 13 if why == "numbered" else "today")
    if why == "hinted":
        starting.mark_hinted(game.visitor, game.run.key)
    game.wait(30)
    game.pause()
    game.wait(HOUR)
    assert game.seconds() == 30


def test_an_action_resumes_and_an_opening_does_not(game):
    game.pause()
    game.wait(HOUR)
    assert LiveRun(game.open()).paused
    play(game.run, ["D"])
    game.wait(5)
    assert (game.seconds(), journal.entries_of(game.run)) == (15, [("D", 10_000)])


def test_first_solve_leaves_out_the_pauses_of_earlier_tries(game):
    game.wait(20)
    game.pause()
    game.wait(8 * HOUR)
    game.restart()
    game.wait(40)
    play(game.run, SOLUTION)
    assert game.boards() == [(40, 0), (70, 1)]


def test_a_pause_does_not_keep_a_day_open(game):
    game.pause()
    game.wait(19 * HOUR)
    play(game.run, SOLUTION)
    assert Board(game.run.day).total == 0


def test_an_unreported_pause_is_credited_once_and_up_to_the_longest_silence(game):
    play(game.run, ["D"])
    game.wait(100)
    game.open()
    game.wait(20)
    game.resume(away_ms=HOUR * 1000)
    assert game.seconds() == 30
    game.wait(60)
    game.resume(away_ms=HOUR * 1000)
    assert game.seconds() == 90

    play(game.run, ["D"])
    game.resume(away_ms=HOUR * 1000)
    assert game.seconds() == 90


def test_a_pause_can_be_reported_while_it_lasts(game):
    game.wait(100)
    game.pause(away_ms=70_000)
    game.wait(HOUR)
    assert game.seconds() == 40


def test_time_after_resuming_offline_counts(game):
    game.pause()
    game.wait(300)
    game.resume(away_ms=60_000)
    assert game.seconds() == 250


def test_a_hidden_tab_gives_way_to_one_that_plays_or_has_resumed(game):
    game.resume(tab="phone")
    assert not game.pause(seq=0, tab="desktop")
    play(game.run, ["D"])
    assert not game.pause(seq=0, tab="desktop")
    assert game.pause(seq=1, tab="phone")


def test_a_won_run_does_not_pause(game):
    play(game.run, SOLUTION)
    assert not game.pause()


def test_the_run_that_was_moved_in_last_is_the_one_that_opens(game):
    first = game.run
    game.restart()
    assert game.open() == game.run
    play(first, ["D"])
    assert game.open() == first
    play(game.run, ["D"])
    assert game.open() == game.run


def test_no_clock_stands_still_while_another_run_of_the_deal_is_played(game):
    first = game.run
    game.restart()
    assert not game.pause(first)
    game.pause()
    play(first, ["D"])
    game.wait(100)
    game.resume(away_ms=100_000)
    assert game.seconds() == 100

    game.restart(first)  # As a resend, this turns to the second run again.
    game.resume(away_ms=99_000)
    game.resume(first, away_ms=99_000)
    assert game.seconds() == game.seconds(first) == 100


def test_setting_the_clock_back_during_a_pause_gains_nothing(game, time):
    game.wait(30)
    game.pause()
    time.set_back(HOUR)
    game.wait(60)
    game.resume()
    game.wait(5)
    assert game.seconds() == 45
