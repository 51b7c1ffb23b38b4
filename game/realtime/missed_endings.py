"""Closes the sockets that a notice should have closed: one is lost while Redis is down, and a command may have none."""

from datetime import timedelta

from game import clock
from game.models import SocketEnding
from game.realtime.services import Services

KEPT = timedelta(minutes=2)


class MissedEndings:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._seen: set[int] = set()

    async def catch_up(self) -> None:
        endings = await self._services.read(lambda: list(SocketEnding.objects.all()))
        for ending in endings:
            if ending.pk not in self._seen:
                self._services.sockets.end(ending.notice, ending.made_at)
        self._seen = {ending.pk for ending in endings}
        if old := [ending.pk for ending in endings if abs(clock.now() - ending.made_at) > KEPT]:
            await self._services.write(SocketEnding.objects.filter(pk__in=old).delete)
