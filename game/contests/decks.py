"""Having the decks of races and of cups' rounds made ahead, by one process."""

from collections.abc import Callable
from datetime import timedelta

from django.db.models import Model, QuerySet

from game import engine
from game.dailies.making import Dealer
from game.models import Lease
from game.realtime.services import Services

LEASE_LIFE = timedelta(seconds=10)


async def make_decks(
    services: Services, dealer: Dealer, lease: str, wanting: QuerySet[Model], store: Callable[[int, str, str], None]
) -> bool:
    """Hands `store` the id, a deck and its solution for each row in turn. False if another process is at it."""

    async def make_all() -> None:
        while row_id := await services.read(wanting.values_list("pk", flat=True).first):
            deck, solution = await dealer.fresh_deck()
            await services.write(store, row_id, engine.format_deck(deck), " ".join(solution))
        await services.write(Lease.objects.filter(job=lease).delete)

    return await services.scheduler.with_lease(lease, LEASE_LIFE, make_all)
