import asyncio
import threading

import pytest
from django.core.signals import request_finished, request_started
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path

from canfield_site.overrides.views import PooledViews
from game.realtime.writer import Writer

pytestmark = pytest.mark.django_db(transaction=True)
events = []


async def chunks():
    events.append("streamed")
    yield b"text"


urlpatterns = [
    path("whole/", lambda request: HttpResponse("text")),
    path("stream/", lambda request: StreamingHttpResponse(chunks())),
]


@pytest.mark.parametrize(("address", "between"), [("/whole/", []), ("/stream/", ["streamed"])])
def test_a_request_sends_djangos_signals_on_a_view_thread(settings, address, between):
    def note(signal, **_):
        name = "started" if signal is request_started else "finished"
        events.append((name, threading.current_thread().name.startswith("view")))

    async def get():
        scope = {"type": "http", "method": "GET", "path": address, "headers": [(b"host", b"localhost")]}
        received, sent = asyncio.Queue(), []
        received.put_nowait({"type": "http.request"})

        async def send(message):
            sent.append(message.get("body", b""))

        await PooledViews(Writer())(scope, received.get, send)
        return b"".join(sent)

    settings.ROOT_URLCONF = __name__
    events.clear()
    request_started.connect(note)
    request_finished.connect(note)
    assert asyncio.run(get()) == b"text"
    assert events == [("started", True), *between, ("finished", True)]
