"""The rules of a run's own clock, without a socket."""

from itertools import pairwise

import pytest
from django.contrib.auth.models import User

from game import days, modes
from game.models import Player, Run
from game.runs import journal, pausing, starting
from game.runs.live import LiveRun
from leaderboard.accounts.merging import adopt_guest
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

    def pause(self, run=None, away_ms=None, seq=None, tab="", **more):
        paused = pausing.pause(self.visitor, (run or self.run).key, away_ms=away_ms, seq=seq, tab=tab, **more)
        return paused.stops_at_ms is not None

    def resume(self, run=None, away_ms=None, tab=""):
        pausing.resume(self.visitor, (run or self.run).key, away_ms=away_ms, tab=tab)

    def seconds(self, run=None):
        return LiveRun(Run.objects.get(pk=(run or self.run).pk)).elapsed_ms / 1000

    def boards(self):
        rows = (Board(days.today(), name).row_of(self.visitor.player).as_json() for name in ("best", "first"))
        return [(row["time_ms"] / 1000, row["pauses"]) for row in rows]


def sign_in(guest, member):
    user = User.objects.create_user("Ann")
    Player.objects.filter(pk=member.visitor.player.pk).update(user=user)
    adopt_guest(user, guest.visitor.browser)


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

    play(game.run, ["D"])
    game.resume(away_ms=99_000)
    game.resume(first, away_ms=99_000)
    assert game.seconds() == game.seconds(first) == 100


def test_a_restart_after_a_take_back_is_a_new_try_and_a_resend_is_not(game):
    first = game.run
    game.wait(20)
    game.restart()
    abandoned = play(game.run, ["D"])
    game.restart(first)
    assert game.run == abandoned

    game.wait(27)
    play(first, ["D"])
    game.restart(first)
    game.wait(27)
    play(game.run, SOLUTION)

    assert game.boards() == [(27, 0), (74, 0)]
    assert Board(days.today(), "first").row_of(game.visitor.player).tries == 3


def test_a_try_that_can_rank_is_taken_back_with_the_other_tries_time_and_without_their_pauses(game):
    first = game.run
    game.wait(20)
    game.restart()
    game.wait(30)
    game.pause()
    game.wait(8 * HOUR)
    play(first, SOLUTION)
    assert game.boards() == [(60, 0), (60, 1)]


@pytest.mark.parametrize("why", ["numbered", "hinted"])
def test_any_other_is_taken_back_as_it_was_left(time, why):
    game = Game(time, 13 if why == "numbered" else "today")
    first = game.run
    if why == "hinted":
        starting.mark_hinted(game.visitor, first.key)
    game.wait(20)
    game.restart()
    game.wait(HOUR)
    assert play(first, ["D"]).elapsed_ms == 20_000


@pytest.mark.parametrize(
    ("guest_resumes_at", "seconds"),
    [(None, 40 + 103), (9 * HOUR + 50, 40 + 103), (10 * HOUR, 40 + 103), (9 * HOUR - 7, 150)],
)
def test_signing_in_adds_to_first_solve_only_what_the_guest_saw_before_the_win(time, guest_resumes_at, seconds):
    guest, member = Game(time), Game(time, 13)
    member.mode, member.deal = guest.mode, guest.deal
    steps = {30: guest.pause, 9 * HOUR: lambda: setattr(member, "run", member.open())}
    steps |= {
        9 * HOUR + 103: lambda: play(member.run, SOLUTION),
        guest_resumes_at or 31: guest.resume if guest_resumes_at else guest.pause,
    }
    for before, moment in pairwise([0, *sorted(steps)]):
        time.run(moment - before)
        steps[moment]()
    time.run(HOUR)

    sign_in(guest, member)

    assert member.boards() == [(103, 0), (seconds, 1)]


def test_a_pause_that_is_heard_of_after_signing_in_still_leaves_first_solve(time):
    guest, member = Game(time), Game(time, 13)
    play(guest.run, ["D"])
    time.run(9 * HOUR)
    member.run = starting.open_deal(guest.mode, member.visitor, guest.deal)
    time.run(103)
    play(member.run, SOLUTION)
    sign_in(guest, member)

    member.pause(guest.run, away_ms=(9 * HOUR + 103 - 30) * 1000)

    assert member.boards() == [(103, 0), (143, 1)]


@pytest.mark.parametrize("paused_s", [4, 600])
def test_a_pause_that_goes_on_after_the_moves_before_it_costs_ten_seconds_once(game, paused_s):
    game.wait(30 + paused_s)
    game.resume(away_ms=max(paused_s, 10) * 1000)
    play(game.run, ["D"])
    game.pause(away_ms=min(paused_s, 10) * 1000, goes_on=True)
    game.wait(HOUR)
    assert (game.seconds(), Run.objects.get().pauses) == (40, 1)


def test_saying_that_a_pause_goes_on_makes_no_series_of_them_free(game):
    for _ in range(6):
        play(game.run, ["D"])
        game.pause(away_ms=10_000, goes_on=True)
        game.wait(60)
        game.resume()
    assert game.seconds() == 30


def test_a_past_daily_from_offline_has_the_pages_time_and_was_not_begun_on_its_day(game):
    game.wait(19 * HOUR)
    run = starting.take_in(game.mode, game.deal, 10 * HOUR * 1000, 95_000, game.visitor, "0" * 16)
    assert (game.seconds(run), run.in_time, run.started_at >= days.ends_at(run.day)) == (95, False, True)


def test_setting_the_clock_back_during_a_pause_gains_nothing(game, time):
    game.wait(30)
    game.pause()
    time.set_back(HOUR)
    game.wait(60)
    game.resume()
    game.wait(5)
    assert game.seconds() == 45
