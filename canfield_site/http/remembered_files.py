"""Sends from memory the files that are the same for everyone. A crowd that arrives asks for little else."""

import asyncio
import math
import re
import time
from collections.abc import Hashable
from typing import Any, NamedTuple, TypeAlias

from django.conf import settings

Scope: TypeAlias = dict[str, Any]

MOST_STATIC_FILES, MOST_SCRIPTS = 300, 16
# The service worker holds the site's name, which an operator may change.
SCRIPT_SECONDS = 5

_SCRIPT = re.compile(r"/service-worker\.js|/i18n/.*\.js")
_ENCODINGS = re.compile(rb"\b(?:br|gzip)\b")


class KeptFile(NamedTuple):
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


class FileMemory:
    """Keeps the `most` files that were used last, and fetches one once however many ask at the same moment."""

    def __init__(self, application: Any, most: int, seconds: float) -> None:
        self._application, self._most, self._seconds = application, most, seconds
        self._kept: dict[Hashable, tuple[float, KeptFile]] = {}
        self._under_way: dict[Hashable, asyncio.Task[KeptFile]] = {}

    async def get(self, key: Hashable, scope: Scope) -> KeptFile:
        if (kept := self._kept.pop(key, None)) and time.monotonic() - kept[0] < self._seconds:
            self._kept[key] = kept
            return kept[1]
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._fetch(key, scope))
        return await asyncio.shield(self._under_way[key])

    async def _fetch(self, key: Hashable, scope: Scope) -> KeptFile:
        try:
            answer = await _ask(self._application, scope)
        finally:
            del self._under_way[key]
        if answer.status == 200:
            self._kept[key] = time.monotonic(), answer
            if len(self._kept) > self._most:
                del self._kept[next(iter(self._kept))]
        return answer


def with_remembered_files(application: Any) -> Any:
    static = FileMemory(application, MOST_STATIC_FILES, math.inf)
    scripts = FileMemory(application, MOST_SCRIPTS, SCRIPT_SECONDS)

    async def serve(scope: Scope, receive: Any, send: Any) -> None:
        path, headers = scope["path"], dict(scope["headers"])
        is_static = path.startswith(settings.STATIC_URL)
        if scope["method"] == "GET" and b"range" not in headers and (is_static or _SCRIPT.fullmatch(path)):
            encoding = b",".join(sorted(set(_ENCODINGS.findall(headers.get(b"accept-encoding", b""))))) or b"identity"
            host = headers.get(b"host", b"")
            # Without the other headers, so that the answer holds nothing of the asker's.
            anonymous = scope | {"headers": [(b"host", host), (b"accept-encoding", encoding)]}
            if is_static:
                answer = await static.get((path, encoding), anonymous)
            else:  # Django may refuse a host or a scheme.
                answer = await scripts.get((path, encoding, host, scope["scheme"], scope["query_string"]), anonymous)
            if answer.status == 200:
                await send({"type": "http.response.start", "status": 200, "headers": answer.headers})
                await send({"type": "http.response.body", "body": answer.body})
                return
        await application(scope, receive, send)

    return serve


async def _ask(application: Any, scope: Scope) -> KeptFile:
    messages: list[dict[str, Any]] = []
    unread = [{"type": "http.request"}]

    async def receive() -> dict[str, Any]:
        return unread.pop() if unread else await asyncio.Future()

    async def send(message: dict[str, Any]) -> None:
        messages.append(message)

    await application(scope, receive, send)
    start, *parts = messages
    return KeptFile(start["status"], list(start["headers"]), b"".join(part.get("body", b"") for part in parts))
