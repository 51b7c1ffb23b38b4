"""A pause covers the cards everywhere. Otherwise a player could study a daily while its clock stands still."""

from django.utils.translation import gettext_lazy as _

from game.models import Run
from game.refusals import Illegal

PAUSED = _("Your game of this deal is paused, so its cards stay covered. Resume it first.")
IN_PLAY = _(
    "Your game of this deal can still rank, so its cards stay covered away from the table. "
    "Its replays open when you win or the day closes."
)


def is_covered(player_id: int, deal: str) -> bool:
    """Whether the player has paused a run of the deal that can rank. That covers their other runs of it too."""
    return any(run.stops_at_ms is not None for run in _ranking_in_hand(player_id, deal))


def check_uncovered(player_id: int, deal: str) -> None:
    if is_covered(player_id, deal):
        raise Illegal(PAUSED)


def check_may_leave_table(player_id: int, deal: str) -> None:
    """For a page with cards. Going to it pauses the game, but the server hears of that after it has sent the page."""
    if _ranking_in_hand(player_id, deal):
        raise Illegal(IN_PLAY)


def _ranking_in_hand(player_id: int, deal: str) -> list[Run]:
    return [
        run for run in Run.objects.filter(player=player_id, deal=deal, set_aside=False, won_at=None) if run.can_rank
    ]
