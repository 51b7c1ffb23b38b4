from datetime import datetime
from typing import Any

from django.db.models import OuterRef, QuerySet

from game.models import Player
from game.news.sources import ItemSource
from game.queries.prepared import prepared


@prepared
def signs_of_news(
    now: datetime, *player_ids: int, sources: tuple[ItemSource, ...]
) -> QuerySet[Player, tuple[Any, ...]]:
    """Each player's id, and then whether each source may have an item for them."""
    signs = (source.may_have(OuterRef("pk"), now) for source in sources)
    return Player.objects.filter(pk__in=player_ids).values_list("pk", *signs)
