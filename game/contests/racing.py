"""Racing one deal on one clock, as in a room's race and a cup's round. `ranking` has the order."""

from collections.abc import Iterable
from typing import Any

from django.db import models
from django.db.models import F, QuerySet

from game.contests.models import ContestClock, Entrant, Status
from game.contests.outages import WAIT_MS, Gap, gaps_among, held_up_from
from game.contests.progress import EntrantProgress
from game.contests.ranking import RacerResult
from game.engine import CLASSIC
from game.models import Run
from game.models.outage import Outage
from game.queries.locks import lock_rows, locked_player
from game.runs import journal, pace

COUNTDOWN_MS = 5000
# A move made just inside the time limit may still be on its way to the database.
SETTLING_MS = 500


class RaceClock(ContestClock):
    """It stops when all are done, or at its limit."""

    time_limit_ms = models.IntegerField()
    lasted_ms = models.IntegerField(null=True, help_text="Set when the race has ended")

    class Meta:
        abstract = True

    @property
    def has_ended(self) -> bool:
        return self.lasted_ms is not None

    @property
    def counts_until_ms(self) -> int:
        return self.time_limit_ms if self.lasted_ms is None else self.lasted_ms

    @property
    def is_overdue(self) -> bool:
        return self.clock_ms > self.time_limit_ms + SETTLING_MS

    def stop_clock(self, least_ms: int) -> None:
        """`least_ms` is what it is known to have reached, whatever the system's time says."""
        self.lasted_ms = max(0, min(max(self.clock_ms, least_ms), self.time_limit_ms))

    def gaps(self, outages: Iterable[Outage]) -> list[Gap]:
        return gaps_among(outages, self.starts_at, self.counts_until_ms)

    def give_overtime(self, outage: Outage, most_ms: int, runs: QuerySet[Run]) -> None:
        """Moves the limit, and that of its runs, so that moves which the outage held up still count."""
        for gap in self.gaps([outage]):
            if 0 < gap.to_ms + WAIT_MS - self.time_limit_ms <= most_ms:
                self.time_limit_ms = gap.to_ms + WAIT_MS
                self.save(update_fields=["time_limit_ms"])
                change_runs(runs, time_limit_ms=self.time_limit_ms)


class RacingEntrant(Entrant):
    """A win is filled in at once, and the rest of the result when the clock stops."""

    RESULT_FIELDS = ("place", "points", "time_ms", "cards_home", "reserve_left", "run")

    gave_up = models.BooleanField(default=False)
    place = models.SmallIntegerField(null=True, help_text="Only an accepted result has one")
    points = models.SmallIntegerField(default=0)
    reserve_left = models.SmallIntegerField(default=CLASSIC.reserve)

    class Meta:
        abstract = True

    @property
    def stored_progress(self) -> EntrantProgress:
        return EntrantProgress(self.run_id, self.time_ms, self.cards_home, self.reserve_left)

    @property
    def reason_to_drop(self) -> tuple[object, ...]:
        """Of two results of one player, the greater goes. Signing in must not clear one that is held or hidden."""
        return self.status == Status.ACCEPTED, self.stored_progress.merit, self.gave_up

    def take_progress(self, progress: EntrantProgress) -> None:
        self.run_id, self.time_ms, self.cards_home, self.reserve_left = progress[:4]

    def count_win(self, run: Run, clock: RaceClock) -> None:
        """Also for a win that was made before the end but stored after it, as happens when the database is slow."""
        if run.elapsed_ms > clock.counts_until_ms or (self.time_ms is not None and self.time_ms <= run.elapsed_ms):
            return
        self.take_progress(EntrantProgress(run.pk, run.elapsed_ms, run.cards_home, 0))
        if pace.is_too_fast(run, journal.entries_of(run)):
            self.hold()
        self.save()


def result_of(progress: EntrantProgress, status: str, gaps: Iterable[Gap]) -> RacerResult:
    held_up_from_ms = None if progress.time_ms is None else held_up_from(gaps, progress.time_ms)
    return RacerResult(progress, status == Status.ACCEPTED, held_up_from_ms)


def hold_still(deals: QuerySet[Any, Any], player_id: int) -> QuerySet[Run]:
    """The player's runs of these deals, whose moves and restarts now wait. These locks come before the contest's."""
    runs = Run.objects.filter(deal__in=deals, player=player_id)
    lock_rows(runs)
    locked_player(player_id)
    return runs


def change_runs(runs: QuerySet[Run], **changes: object) -> None:
    """The new revision outdates the copies that sockets hold, so that each asks `why_no_moves` again."""
    runs.update(revision=F("revision") + 1, **changes)
