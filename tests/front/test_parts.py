import asyncio
import gzip
import re
import time

import pytest
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from canfield_site.front.memory import Memory
from canfield_site.front.stencil import Stencil
from game.realtime.lookups import QuickReads
from game.refusals import NotFound, Unavailable


@given(st.lists(st.binary(max_size=50) | st.sampled_from([b"<a>", b"<b>", b"again " * 20])), st.binary(), st.binary())
def test_a_stencil_gives_the_same_text_plain_and_gzipped(pieces, a, b):
    text, gaps, values = b"".join(pieces), re.compile(b"(?P<a><a>)|(?P<b><b>)"), {"a": a, "b": b}
    stencil = Stencil(text, gaps)

    expected = gaps.sub(lambda gap: values[gap.lastgroup], text)
    assert stencil.fill(values) == gzip.decompress(stencil.fill_gzipped(values)) == expected


def test_a_memory_makes_each_thing_once_and_forgets_the_least_used_and_the_old(monkeypatch):
    memory, made = Memory(2, 100, bool), []

    async def get(*keys):
        async def make(key):
            made.append(key)
            return key

        return await asyncio.gather(*(memory.get(key, lambda key=key: make(key)) for key in keys))

    assert asyncio.run(get(1, 1, 2, 0)) == [1, 1, 2, 0]
    for key in (1, 0, 3, 1, 2):
        asyncio.run(get(key))
    assert made == [1, 2, 0, 0, 3, 2]
    later = time.monotonic() + 101
    monkeypatch.setattr(time, "monotonic", lambda: later)
    asyncio.run(get(2))
    assert made[6:] == [2]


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
