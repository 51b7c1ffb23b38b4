"""The deal of the day: made ahead from secret randomness, graded, proven winnable, and stored for good."""

from datetime import date
from typing import cast

from game import engine, modes
from game.dailies.making import NotMade, ensure, stored_deal
from game.dailies.mode import DailyMode
from game.dailies.targets import Challenge, challenge_of

__all__ = ["Challenge", "NotMade", "challenge_of", "ensure", "fresh_deck", "prepare", "stored_deck"]


# These three are for programs written against 1.0. The site's own code is handed a Dealer.
def stored_deck(day: date) -> engine.Deck:
    return stored_deal(day).deck


async def prepare(day: date) -> None:
    await cast(DailyMode, modes.installed[DailyMode.kind]).dealer.prepare(day)


async def fresh_deck() -> tuple[engine.Deck, list[engine.Action]]:
    return await cast(DailyMode, modes.installed[DailyMode.kind]).dealer.fresh_deck()
