"""Tells a player's other tabs, on any worker, when one of them pauses, resumes or turns to another run."""

from game.realtime.bus import Bus, Notice
from game.realtime.socket import Socket, encode
from game.runs.live import LiveRun
from game.runs.signals import RUN_CHANGED


class Tabs:
    def __init__(self, bus: Bus) -> None:
        self._bus = bus
        self._following: dict[int, set[Socket]] = {}
        bus.listen(RUN_CHANGED, self._hear)

    def add(self, socket: Socket, player_id: int) -> None:
        self._following.setdefault(player_id, set()).add(socket)

    def remove(self, socket: Socket, player_id: int) -> None:
        sockets = self._following.get(player_id, set())
        sockets.discard(socket)
        if not sockets:
            self._following.pop(player_id, None)

    def announce(self, socket: Socket, run: LiveRun) -> None:
        deal = run.mode.public_name(run.deal)
        self._bus.publish(RUN_CHANGED, {"player": run.player_id, "deal": deal, "from": self._name(socket)})

    def _hear(self, notice: Notice) -> None:
        for socket in self._following.get(notice["player"], ()):
            if self._name(socket) != notice["from"]:
                socket.push(f"changed:{notice['deal']}", encode({"type": "changed", "deal": notice["deal"]}))

    def _name(self, socket: Socket) -> str:
        return f"{self._bus.process}:{id(socket)}"
