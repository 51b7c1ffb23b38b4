"""Pushing items of news to the devices of their players."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from game.news.sources import Item
from game.outbox.models import Message
from game.outbox.queueing import fill, queue, waiting
from game.push.models import PushKind, Subscription

__all__ = ["WAY", "PushKind", "message", "push", "withdraw", "withdraw_seen"]

WAY = "push"


def push(kind: PushKind, items: Iterable[Item], *, until: datetime) -> None:
    """Each goes once for its key, at its `at`, to the devices that are subscribed now. After `until` it is dropped."""
    by_player = defaultdict[int, list[Item]](list)
    for item in items:
        by_player[item.player_id].append(item)
    subscriptions = Subscription.objects.filter(device__player__in=by_player).select_related("device")
    queue(message(kind, item, one, until) for one in subscriptions for item in by_player[one.device.player_id])


def message(kind: PushKind, item: Item, subscription: Subscription, until: datetime) -> Message:
    return Message(
        way=WAY,
        recipient_id=subscription.pk,
        kind=kind,
        key=item.key,
        text=fill(item.text, item.values, subscription.language, subscription.tzinfo),
        link=item.link,
        due_at=item.at,
        until=until,
    )


def withdraw(kind: PushKind, key: str, player_id: int | None = None) -> None:
    """What has not gone yet, for one player or for all. The key can then be used again."""
    messages = waiting(WAY).filter(kind=kind, key=key)
    (messages if player_id is None else messages.filter(recipient_id__in=_subscriptions_of(player_id))).delete()


def withdraw_seen(player_id: int, ids: Collection[str], **_: object) -> None:
    """Receives `items_seen`. It finds the pushes whose key is their item's id on the page."""
    waiting(WAY).filter(key__in=ids, recipient_id__in=_subscriptions_of(player_id)).delete()


def _subscriptions_of(player_id: int) -> Iterable[int]:
    return Subscription.objects.filter(device__player=player_id).values_list("pk", flat=True)
