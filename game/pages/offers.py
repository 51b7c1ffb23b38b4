"""Which deal the game page puts on the table. Nothing here starts a run or a clock."""

from datetime import timedelta
from typing import TypedDict

from django.utils.translation import gettext_lazy as _

from game import clock, days, deals
from game.models import Player
from game.refusals import BadRequest
from game.runs.queries import current_run, latest_run


class Offer(TypedDict):
    deal: int | str
    needs_start: bool
    today: str
    day_ends_in_ms: int


def asked_deal(typed: str) -> str:
    """The key of the deal that a person typed or linked to. Raises a Refusal."""
    deal = deals.parse_deal(typed)
    if deals.is_race(deal):
        raise BadRequest(_("A race is played in its own room."))
    return deal


def deal_to_resume(player: Player | None) -> str:
    """The game that the player left unfinished, or else the deal of the day."""
    run = current_run(player)
    return run.deal if run and run.won_at is None else days.today().isoformat()


def offer(player: Player | None, deal: str) -> Offer:
    now = clock.now()
    today = days.day_of(now)
    return {
        "deal": deals.public_name(deal),
        # Opening a day's deal starts a clock that counts, so the player must ask for that.
        "needs_start": deals.day_of_deal(deal) is not None and latest_run(player, deal) is None,
        "today": today.isoformat(),
        "day_ends_in_ms": (days.ends_at(today) - now) // timedelta(milliseconds=1),
    }
