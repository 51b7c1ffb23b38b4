"""Moves on the cups that nobody is watching, and makes their decks. Both sleep until there is something to do."""

from contextlib import suppress
from datetime import datetime, timedelta

from django.db.models import Min

from game import clock
from game.contests.decks import make_decks
from game.cups import announcing, lifecycle
from game.cups.models import Cup, Heat, Round
from game.dailies.making import Dealer
from game.realtime.services import Services
from game.refusals import NotFound

# A heat's clock also follows the uptime, which `due_at` knows nothing of.
LOOK_AT_HEATS = timedelta(seconds=10)
LEASE, DECK_RETRY = "decks-for-cups", timedelta(seconds=2)


async def advance_due(services: Services) -> datetime | None:
    due, next_look = await services.read(_look)
    for cup_id in due:
        with suppress(NotFound):
            await services.write(lifecycle.advance, cup_id)
    return clock.now() if due else next_look


async def deal_rounds(services: Services, dealer: Dealer) -> datetime | None:
    """Every first round goes before any second, so that no cup waits behind another's later rounds."""
    wanting = Round.objects.filter(deck="", ended=False).order_by("number", "cup__starts_at")
    if await services.read(wanting.exists) and not await make_decks(services, dealer, LEASE, wanting, _store_deck):
        return clock.now() + DECK_RETRY
    return None


def _look() -> tuple[list[int], datetime | None]:
    now = clock.now()
    first: datetime | None = Cup.objects.aggregate(at=Min("due_at"))["at"]
    if first is None:
        return [], None
    heats = list(Heat.objects.filter(lasted_ms=None).select_related("round"))
    due = {heat.round.cup_id for heat in heats if heat.is_overdue}
    due.update(Cup.objects.filter(due_at__lte=now).values_list("pk", flat=True))
    return sorted(due), min(first, now + LOOK_AT_HEATS) if heats else first


def _store_deck(round_id: int, deck: str, solution: str) -> None:
    if Round.objects.filter(pk=round_id, deck="").update(deck=deck, solution=solution):
        announcing.changed(Cup.objects.get(rounds=round_id))
