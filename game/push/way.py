"""Encrypting a push and handing it to the browser's push service."""

import asyncio
import json
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet

from game import clock, days
from game.club.models import current_club
from game.outbox import answers, hosts
from game.outbox.answers import Answer
from game.outbox.limits import ANSWER_SECONDS, CONNECT_SECONDS
from game.outbox.models import Message
from game.outbox.sending import Way
from game.push import keys, limits, pushes
from game.push.models import PushKind, Subscription

# Those of Chrome, Chromium, Firefox, Safari and Edge.
KNOWN_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)


class PushLetter(NamedTuple):
    subscription: Subscription
    payload: str
    seconds_to_live: int
    private_key: str


class PushWay(Way[PushLetter]):
    name = pushes.WAY
    at_once = limits.SENT_AT_ONCE
    gone = ("404", "410")

    def __init__(
        self,
        who_played: Callable[[date, Collection[int]], Collection[int]],
        who_is_let_in: Callable[[Collection[int]], Collection[int]],
    ) -> None:
        """Both pick from the ids of players."""
        self._who_played, self._who_is_let_in = who_played, who_is_let_in
        self._threads = ThreadPoolExecutor(self.at_once, thread_name_prefix="push")

    def recipients(self) -> QuerySet[Subscription]:
        return Subscription.objects.all()

    def letters(self, messages: Sequence[Message]) -> dict[Message, PushLetter]:
        # Locked, so that two workers cannot each send a day's third.
        locked = Subscription.objects.select_for_update(of=["self"]).select_related("device").order_by("pk")
        subscriptions = {one.pk: one for one in locked.filter(pk__in=[message.recipient_id for message in messages])}
        player_ids = {one.device.player_id for one in subscriptions.values()}
        let_in, played = self._who_is_let_in(player_ids), self._who_played(days.today(), player_ids)
        sent, title, key = _sent_today(subscriptions), current_club().name, keys.signing_key().private
        letters = {}
        for message in messages:
            one = subscriptions.get(message.recipient_id)
            if one is None or one.device.player_id not in let_in or message.kind in one.off:
                continue
            if sent[one.pk] >= limits.PUSHES_A_DAY or (
                message.kind == PushKind.REMINDER and one.device.player_id in played
            ):
                continue
            sent[one.pk] += 1
            tag = f"{message.kind}:{message.key}"
            payload = json.dumps({"title": title, "body": message.text, "link": message.link, "tag": tag})
            letters[message] = PushLetter(one, payload, int((message.until - clock.now()).total_seconds()), key)
        return letters

    async def deliver(self, letter: PushLetter) -> Answer:
        if not hosts.allowed(letter.subscription.address, KNOWN_HOSTS):  # The operator may have struck its host.
            return Answer(answers.BAD_ADDRESS)
        return await asyncio.get_running_loop().run_in_executor(self._threads, _post, letter)


def _sent_today(subscriptions: dict[int, Subscription]) -> Counter[int]:
    """By each device's own calendar."""
    now = clock.now()
    recent = Message.objects.filter(way=pushes.WAY, recipient_id__in=subscriptions, sent_at__gt=now - timedelta(days=2))
    return Counter(
        pk
        for pk, at in recent.values_list("recipient_id", "sent_at")
        if at and at.astimezone(zone := subscriptions[pk].tzinfo).date() == now.astimezone(zone).date()
    )


def _post(letter: PushLetter) -> Answer:
    # These take much memory, which a site without pushes is spared.
    import pywebpush
    import requests

    with requests.Session() as session:
        session.max_redirects = 0
        try:
            pywebpush.webpush(
                {"endpoint": letter.subscription.address, "keys": letter.subscription.keys},
                letter.payload,
                letter.private_key,
                {"sub": _contact()},
                timeout=(CONNECT_SECONDS, ANSWER_SECONDS),
                ttl=letter.seconds_to_live,
                requests_session=session,
            )
        except pywebpush.WebPushException as error:
            return Answer(str(error.status_code or answers.REFUSED), error.retry_after or "")
        except requests.TooManyRedirects:
            return Answer(answers.REFUSED)
        except requests.ReadTimeout:
            return Answer(answers.UNANSWERED)
        except requests.RequestException:
            return Answer(answers.UNREACHABLE)
    return Answer()


def _contact() -> str:
    """Push services demand one, with a full domain name."""
    host = urlsplit(settings.CANFIELD_PUBLIC_URL).hostname or ""
    return f"https://{host}" if "." in host else "mailto:nobody@example.org"
