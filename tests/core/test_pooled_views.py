import asyncio
import threading

import pytest
from django.core.signals import request_finished, request_started
from django.db import OperationalError
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import path
from django.utils import translation

from canfield_site.http.view_threads import Lane, PooledViews
from game.realtime.writer import Writer

pytestmark = pytest.mark.django_db(transaction=True)
events = []
may_answer = threading.Event()


async def chunks():
    events.append("streamed")
    yield b"text"


def chunks_on_demand():
    try:
        for number in range(3):
            events.append(f"made {number}")
            yield f"{translation.get_language()} on {threading.current_thread().name.split('_')[0]};"
    finally:
        events.append("closed")


def failing_chunks():
    yield "half"
    raise OperationalError("the database has gone")


def slow(_request):
    may_answer.wait(60)
    return HttpResponse("at last")


async def get(views, address, on_body=None):
    """The status and the text."""
    headers = [(b"host", b"localhost"), (b"accept-language", b"nl")]
    received, sent = asyncio.Queue(), []
    received.put_nowait({"type": "http.request"})

    async def send(message):
        sent.append(message)
        if on_body and message.get("body"):
            on_body()

    await views({"type": "http", "method": "GET", "path": address, "headers": headers}, received.get, send)
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent).decode()


@pytest.fixture
def views(settings):
    settings.ROOT_URLCONF = __name__
    events.clear()
    may_answer.clear()
    return PooledViews(Writer(), [Lane("slow", "GET /slow/", threads=1, queue_size=6)])


urlpatterns = [
    path("slow/", slow),
    path("failing/", lambda request: StreamingHttpResponse(failing_chunks())),
    path("slow/stream/", lambda request: StreamingHttpResponse(chunks_on_demand())),
    path("whole/", lambda request: HttpResponse("text")),
    path("stream/", lambda request: StreamingHttpResponse(chunks())),
]


@pytest.mark.parametrize(("address", "between"), [("/whole/", []), ("/stream/", ["streamed"])])
def test_a_request_sends_djangos_signals_on_a_view_thread(views, address, between):
    def note(signal, **_):
        name = "started" if signal is request_started else "finished"
        events.append((name, threading.current_thread().name.startswith("view")))

    request_started.connect(note)
    request_finished.connect(note)
    assert asyncio.run(get(views, address)) == (200, "text")
    assert events == [("started", True), *between, ("finished", True)]


def test_slow_work_takes_no_view_thread_and_its_queue_has_an_end(views):
    async def crowd():
        waiting = [asyncio.create_task(get(views, "/slow/")) for _ in range(6)]
        assert await get(views, "/whole/") == (200, "text")
        assert (await get(views, "/slow/"))[0] == 503
        may_answer.set()
        assert await asyncio.gather(*waiting) == [(200, "at last")] * 6
        assert await get(views, "/slow/") == (200, "at last")

    asyncio.run(crowd())


def test_a_stream_is_made_as_it_is_sent_in_its_lane_and_its_language(views):
    assert asyncio.run(get(views, "/slow/stream/", lambda: events.append("sent"))) == (200, "nl on slow;" * 3)
    assert events == ["made 0", "sent", "made 1", "sent", "made 2", "sent", "closed"]


def test_a_stream_ends_when_its_reader_has_gone(views):
    def hang_up():
        raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        asyncio.run(get(views, "/slow/stream/", hang_up))
    assert events == ["made 0", "closed"]


def test_a_stream_that_fails_is_not_passed_off_as_whole(views):
    with pytest.raises(OperationalError):
        asyncio.run(get(views, "/failing/"))
