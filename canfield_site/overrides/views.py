"""Runs Django's views on a few threads that last."""

from concurrent.futures import ThreadPoolExecutor
from typing import IO, Any

from asgiref.sync import sync_to_async
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections
from django.http import HttpResponse, HttpResponseBase

from game import limits, metrics
from game.realtime.writer import Writer

VIEW_THREADS = 4


class PooledViews(ASGIHandler):
    """Django's own handler starts a thread and a database connection for each request, without limit.

    A crowd loading the page then starves the writer thread, and with it everybody's moves.
    """

    def __init__(self, writer: Writer) -> None:
        self.load_middleware(is_async=False)
        self._writer = writer
        self._threads = ThreadPoolExecutor(VIEW_THREADS, thread_name_prefix="view")
        self._waiting = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            response = await self._in_turn(scope, body)
            try:
                await self.send_response(response, send)
            finally:
                if response.streaming:
                    await sync_to_async(response.close, thread_sensitive=False, executor=self._threads)()

    async def _in_turn(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        if self._waiting >= limits.QUEUED_REQUESTS:
            metrics.LIMITS_HIT.labels("queued-requests").inc()
            return HttpResponse(
                "The server is busy. Try again in a moment.\n", "text/plain", 503, headers={"Retry-After": "5"}
            )
        self._waiting += 1
        try:
            return await sync_to_async(self._respond, thread_sensitive=False, executor=self._threads)(scope, body)
        finally:
            self._waiting -= 1

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        self._writer.wait_while_late()
        request_started.send(type(self), scope=scope)
        request, refusal = self.create_request(scope, body)
        response = refusal if request is None else self.get_response(request)
        assert response is not None
        # Closing sends `request_finished`, which must come on the thread that holds the database connection.
        if response.streaming:
            close_old_connections()
        else:
            response.close()
        return response
