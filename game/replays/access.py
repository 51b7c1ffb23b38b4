"""Who may watch a run."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game import modes
from game.models import Player, Run
from game.refusals import NotFound
from game.runs.finding import find_run

NO_REPLAY = _("There is no replay here that you can watch. Other players’ ranked games open when their day closes.")


class Audience(StrEnum):
    OWNER = "owner"
    EVERYONE_LATER = "everyone-later"
    EVERYONE = "everyone"


def audience_of(run: Run) -> Audience:
    mode = modes.of(run)
    if not ((run.shared and not run.player.banned) or mode.is_public(run)):
        return Audience.OWNER
    return Audience.EVERYONE_LATER if mode.is_secret(run.deal) else Audience.EVERYONE


def can_watch(player: Player | None, run: Run) -> bool:
    return (player is not None and run.player_id == player.pk) or audience_of(run) == Audience.EVERYONE


def watchable_run(player: Player | None, run_key: str) -> Run:
    """Raises the same NotFound for a run that is withheld as for one that does not exist."""
    try:
        run = find_run(run_key.strip().lower())
    except NotFound:
        raise NotFound(NO_REPLAY) from None
    if not can_watch(player, run):
        raise NotFound(NO_REPLAY)
    return run
