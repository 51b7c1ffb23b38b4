"""Whose a chat is, and setting it up."""

from typing import Literal

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game import clock, days
from game.chat import limits, posts
from game.chat.models import SITE, Chat
from game.outbox.models import Message
from game.outbox.queueing import fill, queue
from game.realtime.bus import publish_on_commit
from leaderboard.models import Group

# Of the bus. {}: a chat has been set up, or has another hour.
CHANGED = "chats-changed"
TEST = "test"


def id_for(group: Group | None) -> int:
    return SITE if group is None or group.is_club else group.pk


def delete_with_group(instance: Group, **_: object) -> None:
    Chat.objects.filter(group_id=instance.pk).delete()


def connect(group: Group | None, **settings: object) -> None:
    """Sets the chat up, or changes it. A new address gets a test post."""
    chat = Chat.objects.update_or_create(group_id=id_for(group), defaults=settings)[0]
    publish_on_commit(CHANGED, {})
    if "address" in settings:
        send_test(chat)


def send_test(chat: Chat) -> None:
    """In place of an earlier one that still waits. The last failure is forgotten, so that the page shows this one's."""
    Chat.objects.filter(pk=chat.pk).update(failure="", failing_since=None)
    _tests(chat).delete()
    words = _("This chat is connected. From now on it gets the results each morning at %(hour)s.")
    text = fill(words, {"hour": f"{chat.hour:02}:00"}, chat.speaks, days.zone())
    queue([posts.message(chat, TEST, text, "/", clock.now() + limits.TEST_POST_LIFE)])


def test_of(chat: Chat) -> Literal["", "under way", "arrived"]:
    """How a recent test post fares, unless it has failed."""
    test = _tests(chat).filter(until__gt=clock.now()).first()
    if test is None or chat.failure:
        return ""
    return "arrived" if test.tries and test.sent_at else "under way"


def _tests(chat: Chat) -> QuerySet[Message]:
    return Message.objects.filter(way=posts.WAY, recipient_id=chat.pk, key=TEST)
