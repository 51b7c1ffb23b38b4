"""The daily reminder, at each player's own hour. Whether they have played is asked only as it is sent."""

from datetime import UTC, datetime, timedelta

from django.db.models import Min
from django.utils.translation import gettext_lazy as _

from game import clock, days
from game.news.sources import Item
from game.outbox.models import Message
from game.outbox.queueing import queue
from game.push import limits, pushes
from game.push.models import PushKind, Subscription
from game.realtime.services import Services

# Of the bus. {}: someone has chosen a time.
CHANGED = "reminders-changed"


def around(subscription: Subscription, moment: datetime) -> tuple[datetime, datetime]:
    """Its last time up to that moment, and its first one after."""
    zone = subscription.tzinfo
    dates = (moment.astimezone(zone).date() + timedelta(days=offset) for offset in range(-2, 3))
    times = [datetime.combine(date, subscription.remind_at, zone).astimezone(UTC) for date in dates]
    return max(time for time in times if time <= moment), min(time for time in times if time > moment)


async def keep_queued(services: Services) -> datetime | None:
    while (first := await services.read(_first_due)) and first <= clock.now():
        await services.write(queue_due)
    return first


def queue_due() -> None:
    now = clock.now()
    due = Subscription.objects.filter(next_reminder__lte=now).select_related("device").order_by("pk")
    subscriptions = list(due.select_for_update(of=["self"])[: limits.REMINDERS_PER_WRITE])
    messages = []
    for subscription in subscriptions:
        at, subscription.next_reminder = around(subscription, now)
        if PushKind.REMINDER not in subscription.off:
            messages.append(_reminder(subscription, at))
    Subscription.objects.bulk_update(subscriptions, ["next_reminder"])
    queue(messages)


def _first_due() -> datetime | None:
    first: datetime | None = Subscription.objects.aggregate(first=Min("next_reminder"))["first"]
    return first


def _reminder(subscription: Subscription, at: datetime) -> Message:
    day, text = days.day_of(at), _("Today’s deal is waiting for you.")
    item = Item(subscription.device.player_id, str(day), at, text, {}, "/", "")
    return pushes.message(PushKind.REMINDER, item, subscription, min(at + limits.REMINDER_LIFE, days.ends_at(day)))
