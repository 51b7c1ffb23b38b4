"""The medals that a player earned on the dailies."""

from datetime import date

from django.utils.translation import gettext_lazy as _

from game.dailies.targets import challenge_of
from game.models import Player
from leaderboard.models import BoardName

MEDAL_NAMES = {"gold": _("Gold"), "silver": _("Silver"), "bronze": _("Bronze")}


def medals_of(player: Player | None, first: date, last: date) -> dict[date, str]:
    """By the time that is on each day's board, so a hinted, held or hidden win earns none."""
    entries = player.entries.filter(board=BoardName.BEST, day__range=(first, last)) if player else ()
    medals = {}
    for entry in entries:
        targets_ms = challenge.targets_ms if (challenge := challenge_of(entry.day)) else {}
        if medal := next((medal for medal, ms in targets_ms.items() if entry.time_ms <= ms), None):
            medals[entry.day] = medal
    return medals
