from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from leaderboard import moderation
from leaderboard.models import PlayedDay, Result
from leaderboard.statistics.daily_streak import forget
from leaderboard.statistics.wins import daily_streak
from leaderboard.streaks import Chain, DailyWin
from tests.leaderboard.world import client_of, downloaded, guest, win
from tests.support.stopped_clock import stop_clock

MONDAY = date(2026, 10, 26)
ZONES = ["UTC", "America/Los_Angeles", "Europe/Amsterdam", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"]


def streak_of(wins, now):
    return Chain().plus(wins).streak(now)


def at(day, hour, zone="America/Los_Angeles", *, told=True):
    """On a site that keeps UTC. `day` counts from a Monday; the clocks change in America on day 6."""
    local = datetime.combine(MONDAY + timedelta(days=day), datetime.min.time(), ZoneInfo(zone)) + timedelta(hours=hour)
    moment = local.astimezone(UTC)
    return DailyWin(moment, moment.date(), local.date() if told else None)


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0, 1, 2], (3, 3)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 2, 3, 4], (1, 3))],
)
@pytest.mark.parametrize("told", [True, False])
def test_a_streak_stands_until_a_whole_day_is_missed(days_ago, streak, told):
    assert streak_of([at(-ago, 12, "UTC", told=told) for ago in days_ago], at(0, 12, "UTC", told=told)) == streak


@given(st.sampled_from(ZONES), st.lists(st.floats(0, 23.9), min_size=1, max_size=12))
def test_a_win_on_each_own_day_keeps_the_streak_anywhere(zone, hours):
    wins = [at(day, hour, zone) for day, hour in enumerate(hours)]
    assert streak_of(wins, at(len(hours), 23.9, zone)) == (len(hours), len(hours))


@given(st.sampled_from(ZONES), st.lists(st.tuples(st.integers(0, 9), st.floats(0, 23.9)), max_size=12), st.booleans())
def test_no_streak_is_shorter_than_by_the_sites_days(zone, moments, told):
    wins, now = [at(day, hour, zone, told=told) for day, hour in moments], at(10, 0, zone, told=told)
    lengths = {}
    for day in sorted({each.deal_day for each in wins}):
        lengths[day] = lengths.get(day - timedelta(days=1), 0) + 1
    streak = streak_of(wins, now)
    assert streak.current >= (lengths.get(now.deal_day) or lengths.get(now.deal_day - timedelta(days=1), 0))
    assert max(lengths.values(), default=0) <= streak.longest <= len(wins)


def test_two_wins_on_one_day_of_both_calendars_are_one_day():
    assert streak_of([at(0, 8), at(0, 9)], at(0, 10)) == (1, 1)
    assert streak_of([at(0, 8, told=False), at(0, 9, told=False)], at(0, 10, told=False)) == (1, 1)


def test_a_win_keeps_its_own_day_when_the_player_travels(today, monkeypatch):
    player, wins = guest(), [at(0, 9), at(1, 18)]
    client = client_of(player)
    stop_clock(monkeypatch, wins[-1].at + timedelta(minutes=10))

    def streak(zone):
        client.cookies["canfield_zone"] = zone
        return client.get("/api/statistics/").json()["daily_streak"]["current"]

    runs = [win(player, 60_000, day=each.deal_day, started_at=each.at) for each in wins]
    assert streak("") == streak("../../etc") == streak("%00") == 2
    client.cookies["canfield_zone"] = "America%2FLos_Angeles"
    assert client.get(f"/api/result/{runs[-1].key}/").json()["daily_streak"] == 2
    assert streak("UTC") == 2
    assert [row["own_day"] for row in downloaded(client)["own_days"]] == [
        "2026-10-26",
        "2026-10-27",
    ]


@given(st.lists(st.tuples(st.integers(0, 12), st.floats(0, 23.9), st.sampled_from(ZONES))), st.integers(0, 12))
def test_a_chain_can_be_taken_up_at_any_day_and_counts_each_own_day_once(moments, cut):
    wins, first = [at(*moment) for moment in moments], MONDAY + timedelta(days=cut)
    chain = Chain().plus(win for win in wins if win.deal_day < first).plus(win for win in wins if win.deal_day >= first)
    assert chain == Chain().plus(wins)
    last_days = sorted({win.deal_day for win in wins})[-chain.deal_days :]
    assert chain.own_days == len({win.own_day for win in wins if win.deal_day in last_days})


def test_a_long_streak_takes_one_query_and_follows_its_earlier_days(today, django_assert_num_queries):
    player = guest()
    runs = {back: win(player, 60_000, day=today - timedelta(days=back)) for back in range(60) if back != 40}
    assert daily_streak(player, None) == (40, 40)
    assert daily_streak(player, UTC) == (40, 40)
    assert not PlayedDay.objects.filter(own_day=None).exists()
    with django_assert_num_queries(1):
        assert daily_streak(player, UTC) == (40, 40)

    win(player, 60_000, day=today - timedelta(days=40))
    assert daily_streak(player, UTC) == (60, 60)
    # As if a merge had brought a win from another zone.
    Result.objects.filter(run=runs[59]).update(own_day=today - timedelta(days=60))
    forget(player)
    assert daily_streak(player, UTC) == (61, 61)
    moderation.set_status(runs[59].result, Result.Status.HIDDEN)
    assert daily_streak(player, UTC).current < 61
