"""The boards against a plain sort of the wins, kept by a model that shares no code with them."""

import itertools
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from hypothesis import assume, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule, run_state_machine_as_test

from game import days
from game.models import Player
from leaderboard import moderation
from leaderboard.accounts import merging, own_data
from leaderboard.models import Group, Membership, Result
from leaderboard.ranking import comparison, tally
from leaderboard.ranking.board import Board
from tests.leaderboard import world
from tests.support.sql_tests import examples

# Few values, so that ties are common, on both sides of the edges of the tally's buckets.
TIMES = st.sampled_from([59_999, 60_000, 60_000, 64_999, 599_999, 600_000, 7_200_000])
PICK = st.integers(0, 100)
STEP_MS = 10_000


@dataclass
class Attempt:
    run: object
    day: object
    began_ms: int
    hinted: bool
    time_ms: int = 0
    moves: int = 0
    finished: int = 0
    hidden: bool = False
    after_hint: bool = False
    home: int = 1


@dataclass
class Person:
    player: Player
    in_group: bool
    registered: bool = False
    banned: bool = False
    attempts: list = field(default_factory=list)

    def wins(self, day):
        return [attempt for attempt in self.attempts if attempt.day == day and attempt.finished and not attempt.hidden]

    def home(self, day):
        """None if they have not played. A hint is taken as its try begins."""
        tries = [attempt for attempt in self.attempts if attempt.day == day]
        hinted_ms = min((one.began_ms for one in tries if one.hinted), default=float("inf"))
        counted = [one for one in tries if one.home > 1 and not one.hidden]
        return max((one.home if one.began_ms < hinted_ms else 1 for one in counted), default=None)

    def score(self, day, board):
        tries = [attempt for attempt in self.attempts if attempt.day == day]
        wins = [win for win in self.wins(day) if not win.hinted]
        if wins and board == "best":
            return min((win.time_ms, win.moves, win.finished, len(tries)) for win in wins)
        if wins and not (win := wins[0]).after_hint:
            # A try that is not won stays in sight, and a moment counts once.
            ended = win.began_ms + win.time_ms
            spells = [(one.began_ms, min(one.began_ms + (one.time_ms or ended), ended)) for one in tries]
            cuts = itertools.pairwise(sorted({0, *itertools.chain(*spells)}))
            seen_ms = sum(b - a for a, b in cuts if any(shown <= a < hidden for shown, hidden in spells))
            return seen_ms, win.moves, win.finished, sum(one.began_ms < ended for one in tries)
        return None


class Boards(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.savepoint = transaction.savepoint()
        self.people, self.steps = [], itertools.count(1)
        self.days = [days.today(), days.today() - timedelta(days=1)]
        self.now_ms = defaultdict(int)
        self.group = Group.objects.create(name="Friends")
        Membership.objects.create(group=self.group, player=world.guest(), backdated=True)

    def pick(self, number):
        return self.people[number % len(self.people)]

    @initialize(times=st.lists(TIMES, min_size=3, max_size=6))
    def first_wins(self, times):
        for index, time_ms in enumerate(times):
            self.arrive(index % 2 == 0)
            self.play(index, 0, time_ms, 100, hinted=index == 1)
        self.sign_in_or_up(0, 0)

    @rule(in_group=st.booleans())
    def arrive(self, in_group):
        self.people.append(Person(world.guest(), in_group))
        if in_group:
            Membership.objects.create(group=self.group, player=self.people[-1].player, backdated=True)

    @rule(
        who=PICK,
        back=st.sampled_from([0, 0, 1]),
        time_ms=TIMES | st.just(0),
        moves=st.integers(100, 101),
        hinted=st.sampled_from([False] * 4 + [True]),
        home=st.integers(1, 4),
    )
    def play(self, who, back, time_ms, moves, hinted, home=1):
        person, day, step = self.pick(who), self.days[back], next(self.steps)
        # A try begins after the day's last win, as it does for one player.
        began_ms = self.now_ms[day] = self.now_ms[day] + STEP_MS
        self.now_ms[day] += time_ms
        assume(self.now_ms[day] < 20 * 3_600_000)
        run = world.start(
            person.player, day, after_ms=began_ms, active_at=world.morning(day) + timedelta(milliseconds=began_ms)
        )
        attempt = Attempt(run, day, began_ms, hinted, home=52 if time_ms else home)
        person.attempts.append(attempt)
        if hinted:
            world.hint(run, at=run.started_at)
        world.reach(run, home)
        if time_ms:
            world.finish(run, time_ms, moves)
            attempt.time_ms, attempt.moves, attempt.finished = time_ms, moves, step
            attempt.after_hint = any(other.hinted for other in person.attempts if other.day == day)

    @rule(who=PICK, into=PICK)
    def sign_in_or_up(self, who, into):
        person, holder = self.pick(who), self.pick(into)
        if person.registered:
            return
        if not holder.registered:
            user = User.objects.create_user(f"user{next(self.steps)}")
            merging.adopt_guest(user, person.player.browser, signs_up=True)
            person.registered = True
            person.player.refresh_from_db()
            return
        merging.adopt_guest(holder.player.user, person.player.browser)
        for ours, theirs in itertools.permutations([person, holder]):
            for win, other in itertools.product(ours.attempts, theirs.attempts):
                win.after_hint |= other.hinted and other.day == win.day and other.began_ms <= win.began_ms + win.time_ms
        for attempt in person.attempts:
            attempt.hidden |= person.banned and not holder.banned
        holder.attempts = sorted(holder.attempts + person.attempts, key=lambda attempt: attempt.began_ms)
        holder.in_group |= person.in_group
        self.people.remove(person)

    @rule(who=PICK, which=PICK)
    def hide_or_restore(self, who, which):
        if wins := [attempt for attempt in self.pick(who).attempts if attempt.finished]:
            win = wins[which % len(wins)]
            win.hidden = not win.hidden
            moderation.set_status(Result.objects.get(run=win.run), "hidden" if win.hidden else "accepted")

    @rule(who=PICK)
    def ban_or_lift(self, who):
        person = self.pick(who)
        person.banned = not person.banned
        moderation.set_banned(person.player, person.banned)

    @precondition(lambda self: len(self.people) > 2)
    @rule(who=PICK)
    def delete(self, who):
        person = self.pick(who)
        own_data.erase(world.visitor_of(person.player))
        self.people.remove(person)

    @rule()
    def fold(self):
        tally.fold()

    def teardown(self):
        try:
            for day, name in itertools.product(self.days, ("best", "first")):
                self.check(Board(day, name), self.people)
                self.check(Board(day, name, accounts_only=True), [one for one in self.people if one.registered])
                self.check(Board(day, name, group=self.group), [one for one in self.people if one.in_group])
        finally:
            transaction.savepoint_rollback(self.savepoint)

    def check(self, board, people):
        people = [person for person in people if not person.banned]
        scores = sorted((score, one.player.pk) for one in people if (score := one.score(board.day, board.name)))
        rows = board.rows()
        assert [(row.rank, row.player_id, row.time_ms, row.moves, row.tries) for row in rows] == [
            (rank, player, time_ms, moves, tries) for rank, ((time_ms, moves, _, tries), player) in enumerate(scores, 1)
        ]
        assert board.total == len(scores) == sum(bar.players for bar in comparison.histogram(board))
        assert board.started == sum(any(attempt.day == board.day for attempt in one.attempts) for one in people)
        assert board.solved == sum(bool(person.wins(board.day)) for person in people)
        homes = {one.player.pk: one.home(board.day) for one in people if not one.score(board.day, board.name)}
        below = sorted((-home, player) for player, home in homes.items() if home)
        assert [(row.rank, row.player_id, row.home) for row in board.unsolved()] == [
            (len(rows) + 1 + sum(other < less for other, _ in below), player, -less) for less, player in below
        ]
        for index, row in enumerate(rows):
            assert board.row_of(Player(pk=row.player_id)) == row
            assert board.rows(skip=index, count=2) == rows[index : index + 2]
            assert board.around(row) == rows[max(index - 2, 0) : index + 3]
            assert board.slower_than(row) == sum(other.time_ms > row.time_ms for other in rows)


def test_ranks_equal_a_plain_sort_under_any_mix_of_wins_ties_merges_hides_and_deletions(today):
    run_state_machine_as_test(Boards, settings=settings(max_examples=examples(40), stateful_step_count=40))
