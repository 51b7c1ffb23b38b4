"""Whether a run counts, and if not, why."""

from datetime import date
from enum import StrEnum

from django.utils.translation import gettext as _

from game.engine import CLASSIC
from game.models import Player, Run
from game.queries.runs import tries_of_game
from leaderboard.models import Result
from leaderboard.ranking import result_queries


class RunOutcome(StrEnum):
    RANKED = "ranked"
    UNFINISHED = "unfinished"
    PRACTICE = "practice"
    HINTED = "hinted"
    HELD = "held"
    HIDDEN = "hidden"
    BANNED = "banned"

    @property
    def explanation(self) -> str:
        """For the player, about a win that is on no board."""
        return {
            self.PRACTICE: _("This win counts for your statistics. Only a daily played on its own day ranks."),
            self.HINTED: _("You took a hint, so this win counts for your statistics and streak, but does not rank."),
            self.HELD: _("This win was so fast that it is held for review. It stays off the boards until then."),
            self.HIDDEN: _("A moderator has hidden this result."),
            self.BANNED: _("A moderator has barred you from the boards, so this win does not rank."),
        }.get(self, "")


def outcome_of(run: Run) -> RunOutcome:
    if run.won_at is None:
        return RunOutcome.UNFINISHED
    status = next((status for (status,) in result_queries.status_of(run.pk)), None)
    if status is None:
        return RunOutcome.PRACTICE
    if run.player.banned:
        return RunOutcome.BANNED
    if status != Result.Status.ACCEPTED:
        return RunOutcome(status)
    return RunOutcome.HINTED if run.hinted_at else RunOutcome.RANKED


def latest_outcome(player: Player | None, day: date) -> RunOutcome | None:
    """Of the player's latest win of that day's deal."""
    if player is None:
        return None
    for run in reversed(tries_of_game(player.pk, day.isoformat(), CLASSIC.name)):
        if run.won_at:
            run.player = player  # Saves reading them again.
            return outcome_of(run)
    return None


def ranks_publicly(run: Run) -> bool:
    """Whether or not it is its player's best."""
    accepted = Result.objects.filter(run=run, status=Result.Status.ACCEPTED)
    return accepted.filter(run__hinted_at=None, run__player__banned=False).exists()
