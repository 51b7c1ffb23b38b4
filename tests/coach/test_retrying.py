"""The practice runs of "Try again from here"."""

from datetime import timedelta

import pytest

from game import clock, engine
from game.coach import retrying, tries
from game.models import Run
from game.refusals import Illegal
from game.runs import journal, starting
from game.runs.live import LiveRun
from leaderboard.models import Entry
from tests.leaderboard.contests import duel, race
from tests.races.stage import DEAL, SOLUTION, person, play
from tests.replays.support import daily_run, open_day, open_deal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def time(monkeypatch, settings):
    return open_day(monkeypatch, settings)


def actions_of(run):
    return [entry.action for entry in journal.entries_of(run)]


@pytest.mark.parametrize("draws", [0, journal.PAGE_ENTRIES - 5, journal.PAGE_ENTRIES + 4])
def test_a_retry_begins_with_the_moves_that_stood_and_their_clock(time, draws):
    me = person("Me")
    source = play(open_deal(me, DEAL), ["D", "undo"])
    line = SOLUTION[:5] + ["D"] * draws
    time.run(30)
    play(source, line)
    time.run(600)
    play(source, ["D"])
    run = retrying.retry(me, source.key, moves=len(line))
    live, game = LiveRun(Run.objects.get(pk=run.pk)), engine.replay(engine.numbered_deck(DEAL), line)
    assert (live.actions, live.game, live.hinted) == (line, game, True)
    assert live.elapsed_ms == pytest.approx(30_000, abs=2)
    assert (run.moves, run.cards_home, run.reserve_left) == (len(line), *live.progress)
    assert retrying.retry(me, source.key, moves=len(line)) == open_deal(me, DEAL) == run
    assert actions_of(play(run, ["undo"])) == [*line, "undo"]
    assert retrying.retry(me, source.key, moves=len(line)) != run
    assert Run.objects.get(pk=source.pk).seq == len(line) + 3


def test_a_won_game_is_tried_again_from_any_point_but_its_end():
    me = person("Me")
    source = play(open_deal(me, DEAL), SOLUTION)
    line = LiveRun(source).game.line
    for moves in len(line), len(line) + 1, 1 << 70:
        with pytest.raises(Illegal):
            retrying.retry(me, source.key, moves=moves)
    for moves in 0, len(line) - 1:
        assert play(retrying.retry(me, source.key, moves=moves), line[moves:]).won_at


def test_an_open_daily_is_not_tried_again():
    me = person("Me")
    with pytest.raises(Illegal):
        retrying.retry(me, daily_run(me, ["D"]).key, moves=1)


def test_a_retry_after_the_days_end_is_no_try_of_that_day(time):
    me = person("Me")
    source = daily_run(me, [])
    time.run(3 * 3600)
    play(source, SOLUTION)
    time.run(10 * 3600)
    run = retrying.retry(me, source.key, moves=5)
    assert LiveRun(run).elapsed_ms == pytest.approx(timedelta(hours=3) / timedelta(milliseconds=1), abs=2)
    assert set(Entry.objects.values_list("tries", flat=True)) == {1}


def test_a_retry_of_a_duel_keeps_to_the_duels_clock_and_a_race_has_none(time):
    me = person("Me")
    source = duel(me.player, "lost").run
    Run.objects.update(started_at=clock.now())
    play(source, ["D", "D"])
    time.run(500)
    assert journal.entries_of(retrying.retry(me, source.key, moves=1)) == [("D", pytest.approx(500_000, abs=2))]
    with pytest.raises(Illegal):
        retrying.retry(me, race(me.player)[0].run.key, moves=0)


def test_the_coach_knows_what_this_players_tries_of_this_game_turned_up():
    me = person("Me")
    play(open_deal(person("Other"), DEAL), SOLUTION)
    play(open_deal(me, DEAL + 1), ["D"] * 12)
    first = play(open_deal(me, DEAL), ["D", "D", "undo"])
    second = play(starting.restart(me, first.key), ["D"] * 3)
    assert tries.unseen_in_other_tries(second.pk) == (12, 34 - 6)
    assert tries.unseen_in_other_tries(first.pk) == (12, 34 - 9)
    assert tries.unseen_in_other_tries(first.pk, only_earlier=True) == (12, 34)


def test_a_move_is_judged_by_what_had_been_seen_when_it_was_made():
    me = person("Me")
    first = play(open_deal(me, DEAL), ["D"])
    run = play(starting.restart(me, first.key), ["D", "D", "D", "D", "undo", "undo", "D", "D", "D"])
    stretches = tries.stretches_of(LiveRun(run).game, run.pk, run.seq)
    stock_seen = [(start, end, 34 - seen[18:].count(None)) for start, end, seen in stretches]
    assert stock_seen == [(0, 2, 3), (2, 5, 12), (5, 5, 15)]
