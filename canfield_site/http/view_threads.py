"""Runs Django's views on a few threads that last."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import IO, Any, TypeVar, TypeVarTuple

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, connection
from django.http import HttpResponse, HttpResponseBadRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.functional import cached_property

from game import limits, metrics
from game.realtime.writer import Writer

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

VIEW_THREADS = 4
TURN_SECONDS = 0.05


class Lane:
    """Threads for the requests whose method and path, such as `GET /`, begin like `pattern`."""

    def __init__(self, name: str, pattern: str, *, threads: int, queue_size: int) -> None:
        self.pattern = re.compile(pattern)
        self.room = queue_size
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix=name)

    async def run(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        self.room -= 1
        try:
            return await self._on_a_thread(partial(work, *arguments))
        finally:
            self.room += 1

    async def _on_a_thread(self, work: Callable[[], Result]) -> Result:
        return await sync_to_async(work, thread_sensitive=False, executor=self._threads)()


class TurnTaking(Lane):
    """For SQLite, which hands over the interpreter at each row: views that run together take half as much CPU again.

    The event loop gives the turns, so the moves that are waiting go before the next view. A slow view loses its turn.
    """

    @cached_property
    def _turn(self) -> asyncio.Lock:
        return asyncio.Lock()

    async def _on_a_thread(self, work: Callable[[], Result]) -> Result:
        async with self._turn:
            running = asyncio.ensure_future(super()._on_a_thread(work))
            await asyncio.wait([running], timeout=TURN_SECONDS)
        return await running


class PooledViews(ASGIHandler):
    """Django's own handler starts a thread and a database connection for each request, without limit.

    A crowd loading the page then starves the writer thread, and with it everybody's moves.
    """

    def __init__(self, writer: Writer, slow_lanes: Sequence[Lane] = ()) -> None:
        self.load_middleware(is_async=False)
        self._writer = writer
        usual_lane = TurnTaking if connection.vendor == "sqlite" else Lane
        self._lanes = [*slow_lanes, usual_lane("view", "", threads=VIEW_THREADS, queue_size=limits.QUEUED_REQUESTS)]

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
        with self._writer.giving_way():
            response = refusal if request is None else self.get_response(request)
        assert response is not None
        # Closing sends `request_finished`, which must come on the thread that holds the database connection.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
            if request:  # What middleware hangs on it points back at it, and moves wait while Python frees cycles.
                vars(request).clear()
        return response

    async def _in_turns(self, chunks: Iterator[bytes], lane: Lane) -> AsyncIterator[bytes]:
        """Each chunk is made on whichever thread is free, so no cursor or transaction may span two."""
        while (chunk := await lane.run(self._next_chunk, chunks)) is not None:
            yield chunk

    def _next_chunk(self, chunks: Iterator[bytes]) -> bytes | None:
        self._writer.wait_while_late()
        try:
            with self._writer.giving_way():
                return next(chunks, None)
        finally:
            close_old_connections()


def _busy() -> HttpResponse:
    metrics.LIMITS_HIT.labels("queued-requests").inc()
    return HttpResponse("The server is busy. Try again in a moment.\n", "text/plain", 503, headers={"Retry-After": "5"})
