"""Whether a run counts, and if not, why."""

from enum import StrEnum

from django.db.models import QuerySet

from game.models import Run
from leaderboard.models import Result


class Outcome(StrEnum):
    RANKED = "ranked"
    UNFINISHED = "unfinished"
    PRACTICE = "practice"
    HINTED = "hinted"
    HELD = "held"
    HIDDEN = "hidden"
    BANNED = "banned"


def outcome_of(run: Run) -> Outcome:
    if run.won_at is None:
        return Outcome.UNFINISHED
    status = Result.objects.filter(run=run).values_list("status", flat=True).first()
    if status is None:
        return Outcome.PRACTICE
    if run.player.banned:
        return Outcome.BANNED
    if status != Result.Status.ACCEPTED:
        return Outcome(status)
    return Outcome.HINTED if run.hinted_at else Outcome.RANKED


def ranked_results() -> QuerySet[Result]:
    """Every win that ranks, whether or not it is its player's best."""
    return Result.objects.filter(status=Result.Status.ACCEPTED, run__hinted_at=None, run__player__banned=False)


def ranks_publicly(run: Run) -> bool:
    return ranked_results().filter(run=run).exists()
