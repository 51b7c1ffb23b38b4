"""Who is playing today's deal, over all workers."""

import time
from typing import NamedTuple, TypeAlias

from game import days
from game.realtime.presence import Presence
from game.realtime.services import Services
from game.realtime.socket import Socket
from game.runs.live import LiveRun

REPORT_SECONDS = 1
# A tab that was left open is not somebody playing.
IDLE_SECONDS = 180


class Progress(NamedTuple):
    home: int
    reserve: int


Players: TypeAlias = dict[int, Progress]


class NowPlaying:
    def __init__(self, services: Services) -> None:
        self._active: dict[Socket, tuple[LiveRun, float]] = {}
        self._presence = Presence(services.bus, services.scheduler, "now-playing")
        if services.bus.layer:
            services.scheduler.every(REPORT_SECONDS, self._report)

    def note(self, socket: Socket, run: LiveRun | None) -> None:
        if run:
            self._active[socket] = (run, time.monotonic())
        else:
            self._active.pop(socket, None)

    def everyone(self) -> Players:
        heard = self._presence.elsewhere()
        return {player: Progress(*own) for players in heard for player, own in players.items()} | self._here()

    def _here(self) -> Players:
        today, active_since = days.today().isoformat(), time.monotonic() - IDLE_SECONDS
        tabs = (tab for tab in self._active.values() if tab[0].deal == today and tab[1] > active_since)
        # Of a player's tabs, the one used last counts.
        runs = {run.player_id: run for run, _at in sorted(tabs, key=lambda tab: tab[1])}
        return {player: Progress(*run.progress) for player, run in runs.items() if not (run.won or run.paused)}

    async def _report(self) -> None:
        self._presence.replace(self._here())
