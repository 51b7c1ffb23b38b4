"""Announcing something in a chat."""

from collections.abc import Mapping
from datetime import datetime

from django.conf import settings

from game import addresses, clock, days, groups
from game.chat.models import SITE, Chat, connected
from game.outbox.models import Message
from game.outbox.queueing import fill, queue, waiting
from game.refusals import StrOrPromise

WAY = "chat"
# Where the server listens. See `note_listening_at`.
_own_origin = ""


def announce(
    key: str,
    text: StrOrPromise,
    values: Mapping[str, object],
    link: str,
    *,
    group_id: int | None,
    until: datetime,
    at: datetime | None = None,
) -> None:
    """Once for each key, in a group's chat or in the site's, if there is one now. After `until` it is dropped."""
    for chat in connected().filter(group_id=SITE if group_id in (None, groups.directory.club_id()) else group_id):
        queue([message(chat, key, fill(text, values, chat.speaks, days.zone()), link, until, at)])


def message(chat: Chat, key: str, text: str, link: str, until: datetime, at: datetime | None = None) -> Message:
    return Message(way=WAY, recipient_id=chat.pk, key=key, text=text, link=link, due_at=at or clock.now(), until=until)


def withdraw(key: str) -> None:
    """What has not gone yet. The key can then be used again."""
    waiting(WAY).filter(key=key).delete()


def note_listening_at(host: str, port: int) -> None:
    """Nobody has to open a page for a chat from the settings, so its links lead to where the server listens."""
    global _own_origin
    if host in ("0.0.0.0", "::"):
        host = (addresses.network_host() or "") if settings.CANFIELD_CHAT_URL else ""
    _own_origin = host and (f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}")


def origin_for(chat: Chat) -> str:
    """How the links in its posts begin. Empty if nothing says where the site is."""
    return settings.CANFIELD_PUBLIC_URL or chat.origin or _own_origin
