from datetime import date, timedelta

import pytest

from leaderboard.statistics import daily_streak, statistics
from tests.leaderboard.world import finish, guest, hint, morning, start, win


def play(player, story):
    """A letter is a first move in a try of that deal, a capital its win, and `?` a new deal that is only looked at."""
    runs = {}
    for minute, event in enumerate(story):
        deal, now = str(ord(event.lower())), morning() + timedelta(minutes=minute)
        if event.isupper():
            finish(runs[deal], (now - runs[deal].started_at) // timedelta(milliseconds=1))
        else:
            runs[deal] = start(player, deal=deal, started_at=now, first_move_at=None if event == "?" else now)


@pytest.mark.parametrize(
    ("story", "played", "won", "current", "longest"),
    [
        ("?", 0, 0, 0, 0),
        ("aaaA", 1, 1, 1, 1),
        ("aAaA", 1, 1, 1, 1),
        ("aAa" + "bB", 2, 2, 2, 2),
        ("aAbBc", 3, 2, 2, 2),
        ("aA?bB", 2, 2, 2, 2),
        ("aAbBcd", 4, 2, 0, 2),
        ("aAbBcdD", 4, 3, 1, 2),
        ("aAbcCB", 3, 3, 2, 2),
    ],
)
def test_games_and_winning_streaks(today, story, played, won, current, longest):
    player = guest()
    play(player, story)
    figures = statistics(player)
    assert (figures["played"], figures["won"]) == (played, won)
    assert figures["winning_streak"] == {"current": current, "longest": longest}


def test_the_percentage_the_best_time_and_the_chart(today):
    player = guest()
    play(player, "a?Ab" + "c??C" + "cC")
    figures = statistics(player)
    assert (figures["win_percent"], figures["best_ms"]) == (67, 60_000)
    assert figures["times"] == [{"deal": 97, "time_ms": 120_000}, {"deal": 99, "time_ms": 60_000}]


@pytest.mark.parametrize(
    ("days_ago", "streak"),
    [([], (0, 0)), ([0, 1, 2], (3, 3)), ([1, 2], (2, 2)), ([2, 3], (0, 2)), ([0, 2, 3, 4], (1, 3))],
)
def test_a_daily_streak_stands_until_a_whole_day_is_missed(days_ago, streak):
    new_year = date(2027, 1, 1)
    assert daily_streak({new_year - timedelta(days=ago) for ago in days_ago}, new_year) == streak


def test_a_hinted_daily_keeps_the_streak_but_one_solved_later_does_not_mend_it(today, monkeypatch):
    first, second, third = (today.replace(day=day) for day in (1, 2, 3))
    monkeypatch.setattr("game.days.today", lambda: third)
    player = guest()
    win(player, 60_000, day=first, started_at=morning(third))
    hinted = start(player, second)
    hint(hinted)
    finish(hinted, 60_000)
    win(player, 60_000, day=third)
    figures = statistics(player)
    assert figures["daily_streak"] == {"current": 2, "longest": 2}
    assert (figures["solved_this_month"], figures["solved_late_this_month"]) == ([second, third], [first])
