"""The standings against a plain count in fractions, over a model of the players that shares no code with them."""

import itertools
import math
from datetime import timedelta
from fractions import Fraction

from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import rule, run_state_machine_as_test

from game.models import Player
from leaderboard.standings import points
from leaderboard.standings.periods import Span
from leaderboard.standings.table import PointsTable
from tests.leaderboard import test_ranks_property as ranks
from tests.support.sql_tests import examples

DAYS = 5


def plain_points(rank, among):
    return 100 if among == 1 else math.floor(50 + Fraction(50 * (among - rank), among - 1) + Fraction(1, 2))


def plain_days(people, days, board):
    found = {}
    people = [person for person in people if not person.banned]
    for day in days:
        scores = sorted((score, one.player.pk) for one in people if (score := one.score(day, board)))
        order = [pk for _score, pk in scores]
        for person in people:
            if home := person.home(day):
                pk, below = person.player.pk, max(min(home, 49), 25 if person.wins(day) else 0)
                found.setdefault(pk, {})[day] = plain_points(order.index(pk) + 1, len(order)) if pk in order else below
    return found


def plain_standings(people, days, board, best_days):
    """By player: rank, points and days."""
    by_player = plain_days(people, days, board)
    totals = {pk: sum(sorted(scored.values(), reverse=True)[:best_days]) for pk, scored in by_player.items()}
    return {
        pk: (1 + sum(other > total for other in totals.values()), total, by_player[pk]) for pk, total in totals.items()
    }


class Seasons(ranks.Boards):
    def __init__(self):
        super().__init__()
        self.today = self.days[0]
        self.days = [self.today - timedelta(days=back) for back in range(DAYS)]

    @rule(who=ranks.PICK, times=st.lists(ranks.TIMES, min_size=DAYS - 2, max_size=DAYS), hinted_on=st.integers(0, 8))
    def play_on_many_days(self, who, times, hinted_on):
        for back, time_ms in enumerate(times):
            self.play(who, back, time_ms, 100, hinted=back == hinted_on)

    def teardown(self):
        try:
            members = [person for person in self.people if person.in_group]
            for board, last, best_days in itertools.product(("first", "best"), (self.today, self.days[1]), (2, 22)):
                season = Span(self.days[-1], last, board, best_days)
                self.check_table(PointsTable(season), self.people)
                self.check_table(
                    PointsTable(season, self.group, {person.player.pk: "Jan" for person in members}), members
                )
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def check_table(self, table, people):
        season = table.span
        expected = plain_standings(people, season.days, season.board, season.best_days)
        before = plain_standings(people, season.days[:-1], season.board, season.best_days)
        rows = table.rows(count=1000)
        assert {row.player_id: (row.rank, row.points, row.days) for row in rows} == expected
        assert [row.rank for row in rows] == sorted(row.rank for row in rows)
        assert table.total == len(rows)
        for index, row in enumerate(rows):
            has_moved = season.last == self.today and row.player_id in before
            assert row.movement == (before[row.player_id][0] - row.rank if has_moved else None)
            assert sum(points for day, points in row.days.items() if day not in row.dropped) == row.points
            assert table.row_of(Player(pk=row.player_id)) == row
            assert table.rows(skip=index, count=2) == rows[index : index + 2]
            assert table.sheet.count_above(row.points) == row.rank - 1
        assert not any(table.row_of(person.player) for person in people if person.player.pk not in expected)


def test_standings_equal_a_plain_count_under_any_mix_of_wins_hints_hides_bans_merges_and_deletions(today):
    run_state_machine_as_test(Seasons, settings=settings(max_examples=examples(25), stateful_step_count=25))


def test_points_round_halves_up_on_boards_of_any_size():
    for among in (*range(1, 210), 100_001):
        assert points.of_day(range(among), [])["points"].tolist() == [
            plain_points(rank, among) for rank in range(1, among + 1)
        ]
    assert points.of_day(range(5), [(9, 3, True), (8, 3, False)])["points"].tolist() == [100, 88, 75, 63, 50, 25, 3]
