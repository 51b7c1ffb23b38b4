"""What a lost notice would have said is looked for in the database, but only while there are sockets."""

import asyncio

from game.realtime import open_sockets, repeater
from game.realtime.bus import Bus
from game.realtime.scheduler import Scheduler
from game.refusals import Unavailable


def test_the_checks_run_only_while_a_socket_is_open_and_outlast_an_outage(monkeypatch):
    monkeypatch.setattr(open_sockets, "CHECK_SECONDS", 0)
    monkeypatch.setattr(repeater, "RETRY_SECONDS", 0)
    checks = []

    async def check():
        checks.append(True)
        raise Unavailable

    async def checks_made():
        checks.clear()
        for _turn in range(20):
            await asyncio.sleep(0)
        return len(checks)

    async def story():
        scheduler = Scheduler(writer=None)
        sockets, socket = open_sockets.OpenSockets(Bus(scheduler), scheduler), object()
        sockets.while_any_are_open(check)
        for _visit in range(2):
            assert await checks_made() == 0
            sockets.add("browser:a", socket, most=1)
            assert await checks_made() > 1
            sockets.remove("browser:a", socket)

    asyncio.run(story())
