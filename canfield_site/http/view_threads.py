"""Runs Django's views on a few threads that last."""

import re
import threading
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, Any, TypeVar, TypeVarTuple

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, connection
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse

from game import limits, metrics
from game.realtime.writer import Writer

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

VIEW_THREADS = 4
LONGEST_WAIT_FOR_TURN_SECONDS = 0.05


class Lane:
    """Threads for the requests whose method and path, such as `GET /`, begin like `pattern`."""

    def __init__(self, name: str, pattern: str, *, threads: int, queue_size: int) -> None:
        self.pattern = re.compile(pattern)
        self.room = queue_size
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        self.room -= 1
        try:
            return await sync_to_async(work, thread_sensitive=False, executor=self._threads)(*arguments)
        finally:
            self.room += 1


class TurnTaking(Lane):
    """On SQLite, each waits for the one before, unless that is slow.

    SQLite hands over the interpreter at each row, so views that run together take half as much CPU again.
    A view on PostgreSQL mostly waits, and takes no turn.
    """

    _turn = threading.Lock()

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        return await super().run(self._in_turn()(work), *arguments)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        has_turn = connection.vendor == "sqlite" and self._turn.acquire(timeout=LONGEST_WAIT_FOR_TURN_SECONDS)
        try:
            yield
        finally:
            if has_turn:
                self._turn.release()


class PooledViews(ASGIHandler):
    """Django's own handler starts a thread and a database connection for each request, without limit.

    A crowd loading the page then starves the writer thread, and with it everybody's moves.
    """

    def __init__(self, writer: Writer, slow_lanes: Sequence[Lane] = ()) -> None:
        self.load_middleware(is_async=False)
        self._writer = writer
        self._lanes = [*slow_lanes, TurnTaking("view", "", threads=VIEW_THREADS, queue_size=limits.QUEUED_REQUESTS)]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        lane = next(lane for lane in self._lanes if lane.pattern.match(f"{scope['method']} {scope['path']}"))
        with body:
            response = await lane.run(self._respond, scope, body) if lane.room > 0 else _busy()
            if isinstance(response, StreamingHttpResponse) and not response.is_async:
                # Django would gather all of it before it sends any.
                response.streaming_content = self._in_turns(iter(response), lane)
            try:
                await self.send_response(response, send)
            finally:
                if response.streaming:
                    await lane.run(response.close)

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        self._writer.wait_while_late()
        request_started.send(type(self), scope=scope)
        try:
            request, refusal = self.create_request(scope, body)
            _ = request and request.accepted_types
        except (LookupError, ValueError):  # The header Content-Type or Accept names a charset that Django cannot use.
            request, refusal = None, HttpResponseBadRequest()
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        # Closing sends `request_finished`, which must come on the thread that holds the database connection.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response

    async def _in_turns(self, chunks: Iterator[bytes], lane: Lane) -> AsyncIterator[bytes]:
        """Each chunk is made on whichever thread is free, so no cursor or transaction may span two."""
        while (chunk := await lane.run(self._next_chunk, chunks)) is not None:
            yield chunk

    def _next_chunk(self, chunks: Iterator[bytes]) -> bytes | None:
        self._writer.wait_while_late()
        try:
            return next(chunks, None)
        finally:
            close_old_connections()


def _busy() -> HttpResponse:
    metrics.LIMITS_HIT.labels("queued-requests").inc()
    return HttpResponse("The server is busy. Try again in a moment.\n", "text/plain", 503, headers={"Retry-After": "5"})
