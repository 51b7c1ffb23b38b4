import asyncio
import threading

import pytest
from channels.testing import HttpCommunicator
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
        client = HttpCommunicator(PooledViews(Writer()), "GET", address, headers=[(b"host", b"localhost")])
        response = await client.get_response(60)
        await client.wait(60)
        return response["body"]

    settings.ROOT_URLCONF = __name__
    events.clear()
    request_started.connect(note)
    request_finished.connect(note)
    assert asyncio.run(get()) == b"text"
    assert events == [("started", True), *between, ("finished", True)]
