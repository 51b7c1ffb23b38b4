"""Handing each post to a courier."""

import asyncio
import json
import sys
from asyncio.subprocess import DEVNULL, PIPE
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.db.models import QuerySet

from game.chat import addresses, limits, posts
from game.chat.models import Chat, connected
from game.outbox import answers
from game.outbox.answers import Answer
from game.outbox.models import Message
from game.outbox.sending import Way
from game.solver.children import child_environment


class ChatLetter(NamedTuple):
    # For Apprise. Empty if the operator has struck the chat's host.
    url: str
    text: str
    link: str


class ChatWay(Way[ChatLetter]):
    name = posts.WAY
    at_once = limits.SENT_AT_ONCE

    def recipients(self) -> QuerySet[Chat]:
        return connected()

    def letters(self, messages: Sequence[Message]) -> dict[Message, ChatLetter]:
        chats = connected().in_bulk([message.recipient_id for message in messages])
        return {one: _letter(chats[one.recipient_id], one) for one in messages if one.recipient_id in chats}

    async def deliver(self, letter: ChatLetter) -> Answer:
        # The address goes by a pipe, where no list of processes shows it. Apprise's log could show it too.
        command = sys.executable, "-P", "-m", "game.chat.courier"
        courier = await asyncio.create_subprocess_exec(
            *command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=child_environment()
        )
        try:
            async with asyncio.timeout(limits.ATTEMPT_SECONDS):
                output, _ = await courier.communicate(json.dumps(letter).encode())
        except TimeoutError:
            return Answer(answers.UNANSWERED)
        finally:
            with suppress(ProcessLookupError):
                courier.kill()
            await courier.wait()
        return Answer(*json.loads(output))


def _letter(chat: Chat, message: Message) -> ChatLetter:
    webhook, origin = addresses.read(chat.address), posts.origin_for(chat)
    url = settings.CANFIELD_CHAT_URL if chat.is_from_settings else webhook.for_apprise if webhook else ""
    return ChatLetter(url, message.text, origin and origin + message.link)
