"""Whole HTTP responses, taken from an ASGI application and sent again."""

import asyncio
import re
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeAlias

Scope: TypeAlias = dict[str, Any]
Headers: TypeAlias = list[tuple[bytes, bytes]]

_GZIP = re.compile(rb"\bgzip\b")


class Answer(NamedTuple):
    status: int
    headers: Headers
    body: bytes

    async def send_with(self, send: Any) -> None:
        await send({"type": "http.response.start", "status": self.status, "headers": self.headers})
        await send({"type": "http.response.body", "body": self.body})


def takes_gzip(headers: dict[bytes, bytes]) -> bool:
    return bool(_GZIP.search(headers.get(b"accept-encoding", b"")))


async def ask_as_nobody(application: Any, scope: Scope, headers: Iterable[tuple[bytes, bytes]]) -> Answer:
    """Repeats a GET with only its host and these headers, so that the answer holds nothing of the asker's."""
    host = [header for header in scope["headers"] if header[0] == b"host"]
    return await ask(application, scope | {"headers": [*host, *headers]})


async def ask(application: Any, scope: Scope) -> Answer:
    messages: list[dict[str, Any]] = []
    unread = [{"type": "http.request"}]

    async def receive() -> dict[str, Any]:
        return unread.pop() if unread else await asyncio.Future()

    async def send(message: dict[str, Any]) -> None:
        messages.append(message)

    await application(scope, receive, send)
    start, *parts = messages
    return Answer(start["status"], list(start["headers"]), b"".join(part.get("body", b"") for part in parts))
