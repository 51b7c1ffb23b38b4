"""Finding a player from a browser's cookie, which every request and every socket does."""

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from game.models import Device, Player
from game.queries.prepared import prepared


def player_at(browser: str) -> Player | None:
    """The player that the browser is linked to, or else its own guest."""
    found = _player_at(browser)
    return found[0] if found else None


@prepared
def _player_at(browser: str) -> QuerySet[Player]:
    linked = Device.objects.filter(browser=browser, linked=True).values("player")
    own = Player.objects.filter(browser=browser).values("pk")
    return Player.objects.filter(pk=Coalesce(Subquery(linked), Subquery(own)))
