"""What "Coach me" costs, and the practice runs of "Try again from here"."""

from datetime import timedelta

import pytest

from game import clock, days, engine
from game.coach import coaching, retrying, tries
from game.coach.models import Coaching
from game.models import Run
from game.refusals import Illegal, NotFound
from game.runs import journal, resuming, starting
from game.runs.live import LiveRun
from leaderboard.accounts import departures
from leaderboard.models import Entry, Result
from leaderboard.ranking.outcomes import outcome_of
from tests.leaderboard.contests import duel, race
from tests.races.stage import DEAL, SOLUTION, person, play
from tests.replays.support import browser, close_the_day, daily_run, open_day, open_deal

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def time(monkeypatch, settings):
    return open_day(monkeypatch, settings)


def coached(name="Stuck"):
    visitor = person(name)
    return visitor, coaching.begin(visitor, daily_run(visitor, ["D"]).key)


def actions_of(run):
    return [entry.action for entry in journal.entries_of(run)]


def test_every_later_win_is_hinted_and_an_earlier_one_still_ranks(time):
    me = person("Me")
    earlier = daily_run(me)
    set_aside = starting.restart(me, earlier.key)
    stuck = starting.restart(me, set_aside.key)
    time.run(1)
    for _twice in range(2):
        assert coaching.begin(me, stuck.key).hinted_at
    later = [stuck, starting.restart(me, stuck.key), resuming.take_up(me, set_aside.key)]
    assert [outcome_of(play(run, SOLUTION)) for run in later] == ["hinted"] * 3
    assert set(Entry.objects.values_list("result__run", flat=True)) == {earlier.pk}


def test_a_plain_hint_costs_only_its_own_try():
    me = person("Me")
    hinted = starting.mark_hinted(me, daily_run(me, []).key)
    assert outcome_of(play(starting.restart(me, hinted.key), SOLUTION)) == "ranked"


def test_it_ends_with_the_day_and_touches_nobody_else(time):
    me, run = coached()
    assert outcome_of(daily_run(person("Other"))) == "ranked"
    close_the_day(time)
    assert starting.restart(me, run.key).hinted_at is None


def test_it_is_only_for_an_own_unfinished_run_of_an_open_daily(time):
    me, other = person("Me"), person("Other")
    unfinished = daily_run(other, ["D"])
    with pytest.raises(NotFound):
        coaching.begin(me, unfinished.key)
    for run in open_deal(me, DEAL), daily_run(me):
        with pytest.raises(Illegal):
            coaching.begin(me, run.key)
    close_the_day(time)
    with pytest.raises(Illegal):
        coaching.begin(other, unfinished.key)
    assert not Coaching.objects.exists()


def merge(guest, heir):
    departures.begin(guest, heir)
    departures.finish(guest.pk)


@pytest.mark.parametrize("coached_is_heir", [False, True])
def test_a_merge_takes_the_rank_from_the_others_later_wins(time, coached_is_heir):
    other = person("Other")
    earlier = daily_run(other)
    time.run(1)
    stuck, _run = coached()
    time.run(1)
    later = play(starting.restart(other, earlier.key), SOLUTION)
    unfinished = starting.restart(other, later.key)
    guest, heir = (other, stuck) if coached_is_heir else (stuck, other)
    merge(guest.player, heir.player)

    for run in earlier, later, unfinished:
        run.refresh_from_db()
    assert (outcome_of(earlier), outcome_of(later), bool(unfinished.hinted_at)) == ("ranked", "hinted", True)
    assert Result.objects.get(run=later).after_hint
    assert set(Entry.objects.values_list("result__run", flat=True)) == {earlier.pk}
    assert starting.restart(heir, unfinished.key).hinted_at


def test_of_two_coachings_the_earlier_is_kept(time):
    first, _run = coached()
    since = clock.now()
    time.run(60)
    second, _run = coached()
    merge(first.player, second.player)
    assert list(Coaching.objects.values_list("player", "since")) == [(second.player.pk, since)]


def test_the_page_learns_of_it_and_it_is_in_the_download_and_goes_with_the_player():
    me, run = coached()
    client = browser(me)
    assert [one.get("/api/coaching/today/").json()["coached"] for one in (client, browser())] == [True, False]
    opens_at = client.get("/api/coaching/today/").json()["solution_opens_at"]
    assert opens_at == days.closes_at(days.today()).isoformat().replace("+00:00", "Z")
    assert f'"coached": [{{"deal": "{run.deal}"'.encode() in client.get("/profile/download/").getvalue()
    me.player.delete()
    assert not Coaching.objects.exists()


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


def test_an_open_daily_is_tried_again_only_when_coached():
    me = person("Me")
    run = daily_run(me, ["D"])
    with pytest.raises(Illegal):
        retrying.retry(me, run.key, moves=1)
    coaching.begin(me, run.key)
    assert outcome_of(play(retrying.retry(me, run.key, moves=0), SOLUTION)) == "hinted"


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
