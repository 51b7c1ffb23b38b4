"""A day on which release 1.1 coached a player, and that is still open after the upgrade."""

import pytest

from game import clock
from game.coach import retrying
from game.coach.models import Coaching
from game.refusals import Illegal
from game.runs import starting
from leaderboard.accounts import departures
from leaderboard.models import Entry, Result
from leaderboard.ranking.outcomes import outcome_of
from tests.races.stage import SOLUTION, person, play
from tests.replays.support import browser, close_the_day, daily_run, open_day

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def time(monkeypatch, settings):
    return open_day(monkeypatch, settings)


def coached(name="Stuck"):
    """What 1.1 stored."""
    visitor = person(name)
    run = starting.mark_hinted(visitor, daily_run(visitor, []).key)
    Coaching.objects.create(player=visitor.player, deal=run.deal, since=clock.now())
    return visitor, run


def merge(guest, heir):
    departures.begin(guest, heir)
    departures.finish(guest.pk)


def test_every_later_win_is_hinted():
    me, run = coached()
    for _restart in range(2):
        run = play(starting.restart(me, run.key), SOLUTION)
        assert outcome_of(run) == "hinted"
    assert not Entry.objects.exists()


def test_it_opens_no_help_any_more():
    me, run = coached()
    with pytest.raises(Illegal):
        retrying.retry(me, run.key, moves=0)


def test_a_plain_hint_leaves_the_next_try_ranked():
    me = person("Me")
    hinted = starting.mark_hinted(me, daily_run(me, []).key)
    assert outcome_of(play(starting.restart(me, hinted.key), SOLUTION)) == "ranked"


def test_it_ends_with_the_day_and_touches_nobody_else(time):
    me, run = coached()
    other = person("Other")
    assert outcome_of(play(starting.restart(other, daily_run(other, []).key), SOLUTION)) == "ranked"
    close_the_day(time)
    assert starting.restart(me, run.key).hinted_at is None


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


def test_it_is_in_the_download_and_goes_with_the_player():
    me, run = coached()
    assert f'"coached": [{{"deal": "{run.deal}"'.encode() in browser(me).get("/profile/download/").getvalue()
    me.player.delete()
    assert not Coaching.objects.exists()
