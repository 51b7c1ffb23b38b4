import asyncio
import gc
import threading
import weakref

import pytest
from django.core.signals import request_finished, request_started
from django.db import OperationalError
from django.http import HttpResponse, StreamingHttpResponse
from django.template import Context
from django.urls import path
from django.utils import translation

from canfield_site.http.view_threads import Lane, PooledViews, TurnTaking
from canfield_site.server import interpreter
from game.realtime.writer import Writer
from tests.support.waiting import wait_for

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


def remembering(request):
    events.append(weakref.ref(request))
    return HttpResponse(request.visitor.name)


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
    path("remembering/", remembering),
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


@pytest.mark.parametrize(("turn_seconds", "overtakes"), [(60, False), (0.01, True)])
def test_a_view_waits_for_the_one_before_until_that_has_lost_its_turn(views, monkeypatch, turn_seconds, overtakes):
    monkeypatch.setattr("canfield_site.http.view_threads.TURN_SECONDS", turn_seconds)
    views = PooledViews(Writer(), [TurnTaking("view", "", threads=2, queue_size=2)])

    async def one_behind_the_other():
        first, second = (asyncio.create_task(get(views, address)) for address in ("/slow/", "/whole/"))
        done, _waiting = await asyncio.wait([second], timeout=30 if overtakes else 0.2)
        may_answer.set()
        assert [await first, await second] == [(200, "at last"), (200, "text")]
        return bool(done)

    assert asyncio.run(one_behind_the_other()) == overtakes


def test_a_request_is_freed_without_a_collection(views):
    gc.disable()
    try:
        asyncio.run(get(views, "/remembering/"))
        [request] = events
        wait_for(lambda: request() is None, 5)
    finally:
        gc.enable()


def test_the_cycles_that_pages_leave_are_collected_between_them():
    gc.disable()
    try:
        contexts = []
        for _page in range(interpreter.YOUNG_OBJECTS_AFTER_A_PAGE):
            context = Context()
            context.push()
            contexts.append(weakref.ref(context))
        assert all(context() for context in contexts)
        interpreter.collect_young()
        assert not any(context() for context in contexts[:-1])
    finally:
        gc.enable()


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
