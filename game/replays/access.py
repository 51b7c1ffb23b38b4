"""Who may watch a run."""

from collections.abc import Callable
from enum import StrEnum

from django.utils.translation import gettext_lazy as _

from game.models import Player, Run
from game.races.models import Racer
from game.refusals import NotFound
from game.runs.queries import find_run, is_secret

NO_REPLAY = _("There is no replay here that you can watch. Other players’ ranked games open when their day closes.")


class Audience(StrEnum):
    OWNER = "owner"
    EVERYONE_LATER = "everyone-later"
    EVERYONE = "everyone"


def _counted_in_a_race(run: Run) -> bool:
    return Racer.objects.filter(run=run, player__banned=False).exists()


_tests_of_rank: list[Callable[[Run], bool]] = [_counted_in_a_race]


def public_if(is_ranked: Callable[[Run], bool]) -> None:
    """Registers another way for a run to be ranked. Anyone may watch a ranked run, once its deal is no secret."""
    _tests_of_rank.append(is_ranked)


def audience_of(run: Run) -> Audience:
    if not any(is_ranked(run) for is_ranked in _tests_of_rank):
        return Audience.OWNER
    return Audience.EVERYONE_LATER if is_secret(run.deal) else Audience.EVERYONE


def watchable_run(player: Player | None, run_key: str) -> Run:
    """Raises the same NotFound for a run that is withheld as for one that does not exist."""
    try:
        run = find_run(run_key.strip().lower())
    except NotFound:
        raise NotFound(NO_REPLAY) from None
    if run.player != player and audience_of(run) != Audience.EVERYONE:
        raise NotFound(NO_REPLAY)
    return run
