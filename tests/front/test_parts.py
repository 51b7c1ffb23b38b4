import asyncio
import time

import pytest
from django.utils import translation

from canfield_site.http.remembered_files import FileMemory
from game.realtime.lookups import QuickReads
from game.refusals import NotFound, Unavailable


def test_a_memory_fetches_each_file_once_and_forgets_the_least_used_and_the_old(monkeypatch):
    fetched = []

    async def application(scope, _receive, send):
        fetched.append(scope["path"])
        await send({"status": 404 if scope["path"] == "x" else 200, "headers": []})
        await send({"body": scope["path"].encode()})

    async def get(paths):
        return [answer.body for answer in await asyncio.gather(*(memory.get(path, {"path": path}) for path in paths))]

    memory = FileMemory(application, 2, 100)
    assert asyncio.run(get("aabx")) == [b"a", b"a", b"b", b"x"]
    for path in "axcab":
        asyncio.run(get(path))
    assert "".join(fetched) == "abxxcb"
    later = time.monotonic() + 101
    monkeypatch.setattr(time, "monotonic", lambda: later)
    asyncio.run(get("b"))
    assert fetched[6:] == ["b"]


def test_a_host_that_is_not_ours_gets_nothing_that_was_kept(shared_server):
    player = shared_server.player()
    assert player.get("/service-worker.js").status == 200
    assert player.get("/service-worker.js", {"Host": "other.example"}).status == 400


def test_quick_reads_share_a_trip_but_no_refusal_or_language():
    trips = []

    async def read(query, *arguments):
        trips.append(query)
        return await asyncio.to_thread(query, *arguments)

    def refuse():
        raise NotFound

    async def ask(reads, language, query):
        with translation.override(language):
            return await reads.read(query)

    async def crowd():
        reads = QuickReads(read)
        queries = [("nl", translation.get_language), ("en", refuse), ("en", translation.get_language)]
        return await asyncio.gather(*(ask(reads, *query) for query in queries), return_exceptions=True)

    first, second, third = asyncio.run(crowd())
    assert (first, type(second), third, len(trips)) == ("nl", NotFound, "en", 1)


def test_a_trip_that_fails_does_not_stop_the_next():
    outcomes = [Unavailable(), None]

    async def read(query, *arguments):
        if error := outcomes.pop(0):
            raise error
        return query(*arguments)

    async def twice():
        reads = QuickReads(read)
        with pytest.raises(Unavailable):
            await reads.read(int)
        return await reads.read(int)

    assert asyncio.run(twice()) == 0
