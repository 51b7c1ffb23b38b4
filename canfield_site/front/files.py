"""Sends from memory the files that are the same for everyone."""

import math
from typing import Any

from django.conf import settings

from canfield_site.front.answers import Answer, Scope, ask_as_nobody, takes_gzip
from canfield_site.front.memory import Memory

MOST_STATIC_FILES, MOST_SCRIPTS = 300, 16
# The service worker holds the site's name, which an operator may change.
SCRIPT_SECONDS = 5


def with_remembered_files(application: Any) -> Any:
    static: Memory[Answer] = Memory(MOST_STATIC_FILES, math.inf, _is_found)
    scripts: Memory[Answer] = Memory(MOST_SCRIPTS, SCRIPT_SECONDS, _is_found)

    async def serve(scope: Scope, receive: Any, send: Any) -> None:
        path, headers = scope["path"], dict(scope["headers"])
        is_static = path.startswith(settings.STATIC_URL)
        if scope["method"] == "GET" and b"range" not in headers and (is_static or _is_script(path)):
            encoding = (b"accept-encoding", b"gzip" if takes_gzip(headers) else b"identity")
            # Django may refuse a host or a scheme.
            asked = () if is_static else (scope["scheme"], headers.get(b"host"), scope["query_string"])
            memory = static if is_static else scripts
            answer = await memory.get((path, encoding, asked), lambda: ask_as_nobody(application, scope, [encoding]))
            if _is_found(answer):
                await answer.send_with(send)
                return
        await application(scope, receive, send)

    return serve


def _is_script(path: str) -> bool:
    return path == "/service-worker.js" or (path.startswith("/i18n/") and path.endswith(".js"))


def _is_found(answer: Answer) -> bool:
    return answer.status == 200
