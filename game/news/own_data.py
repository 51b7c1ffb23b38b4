"""What a player has seen goes with them when they sign in, and is in their download."""

from typing import Any

from game.models import Player
from game.news.models import SeenItem


def merge(guest: Player, account: Player, **_: object) -> None:
    copies = [SeenItem(player=account, kind=seen.kind, key=seen.key) for seen in guest.seen_news.all()]
    SeenItem.objects.bulk_create(copies, ignore_conflicts=True)


def export(player: Player, **_: object) -> dict[str, Any]:
    return {"news_seen": [str(seen) for seen in player.seen_news.order_by("id")]}
