"""Closes the sockets that a notice should have closed: one is lost while Redis is down, and a command may have none."""

from game import clock
from game.models import SocketEnding
from game.realtime.services import Services


class MissedEndings:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._seen: set[int] = set()

    async def catch_up(self) -> None:
        recent = SocketEnding.objects.filter(made_at__gt=clock.now() - SocketEnding.KEPT)
        endings = await self._services.read(lambda: list(recent))
        for ending in endings:
            if ending.pk not in self._seen:
                self._services.sockets.end(ending.notice, ending.made_at)
        self._seen = {ending.pk for ending in endings}
