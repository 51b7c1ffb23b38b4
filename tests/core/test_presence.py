"""Two workers in one process, joined by a channel layer."""

import asyncio
import time

from channels.layers import InMemoryChannelLayer

from game.realtime import presence
from game.realtime.presence import Presence
from tests.support.realtime import own_services, until


def test_a_worker_hears_of_changes_and_forgets_one_that_falls_silent(monkeypatch):
    async def run():
        layer = InMemoryChannelLayer()
        workers = [own_services(layer), own_services(layer)]
        first, second = (Presence(worker.bus, worker.scheduler, "topic") for worker in workers)
        for worker in workers:
            worker.scheduler.start()
        first.update({"ann": 1, "bob": 2})
        await until(lambda: second.elsewhere() == [{"ann": 1, "bob": 2}])
        first.replace({"bob": 3, "cy": 4})
        await until(lambda: second.elsewhere() == [{"bob": 3, "cy": 4}])
        first.update({"bob": None, "nobody": None})
        await until(lambda: second.elsewhere() == [{"cy": 4}])
        assert not any(first.elsewhere())
        return second

    listener, later = asyncio.run(run()), time.monotonic() + presence.EXPIRY_SECONDS
    monkeypatch.setattr(time, "monotonic", lambda: later)
    assert listener.elsewhere() == []


def test_a_worker_reports_only_while_it_has_something(monkeypatch):
    async def run():
        worker = own_services(InMemoryChannelLayer())
        worker.scheduler.start()
        idle, here = asyncio.all_tasks(), Presence(worker.bus, worker.scheduler, "topic")
        here.update({"ann": 1})
        (reporting,) = asyncio.all_tasks() - idle
        here.update({"ann": None})
        await asyncio.wait_for(reporting, 30)

    monkeypatch.setattr(presence, "WHOLE_REPORT_SECONDS", 0)
    asyncio.run(run())
