"""Who is playing today's deal. Workers tell each other a count and a sample, so each pays for its own players only."""

import time
from collections import Counter
from typing import NamedTuple, TypeAlias

from game import days
from game.realtime.presence import Presence
from game.realtime.repeater import Repeater
from game.realtime.services import Services
from game.realtime.socket import Socket
from game.runs.live import LiveRun

REPORT_SECONDS = 1
# A tab that was left open is not somebody playing.
IDLE_SECONDS = 180
# A worker names this many players. If it has more, it names a few for each number of cards home.
NAMED_ALL = 100
NAMED_PER_CARDS_HOME = 2


class CardCounts(NamedTuple):
    home: int
    reserve: int


Players: TypeAlias = dict[int, CardCounts]


class PlayersNow(NamedTuple):
    known: Players
    # How many more the other workers have.
    unnamed: int


class NowPlaying:
    def __init__(self, services: Services) -> None:
        self._active: dict[Socket, tuple[LiveRun, float]] = {}
        self._named = Presence(services.bus, services.scheduler, "now-playing")
        self._unnamed = Presence(services.bus, services.scheduler, "also-playing")
        self._reporter = Repeater(
            services.scheduler,
            self._report,
            gap=REPORT_SECONDS,
            as_long_as=lambda: services.bus.layer and (self._active or self._named.here),
        )

    def note(self, socket: Socket, run: LiveRun | None) -> None:
        # The tab that was used last comes last.
        self._active.pop(socket, None)
        if run:
            self._active[socket] = (run, time.monotonic())
            self._reporter.start()

    def everyone(self) -> PlayersNow:
        named = {player: CardCounts(*own) for players in self._named.elsewhere() for player, own in players.items()}
        return PlayersNow(named | self._here(), sum(sum(count.values()) for count in self._unnamed.elsewhere()))

    def _here(self) -> Players:
        today, active_since = days.today().isoformat(), time.monotonic() - IDLE_SECONDS
        runs = {run.player_id: run for run, at in self._active.values() if run.deal == today and at > active_since}
        return {player: CardCounts(*run.progress) for player, run in runs.items() if not (run.won or run.paused)}

    async def _report(self) -> None:
        here = self._here()
        named = here if len(here) <= NAMED_ALL else sample(here, NAMED_PER_CARDS_HOME)
        self._named.replace(named)
        self._unnamed.update({"players": len(here) - len(named) or None})


def sample(players: Players, per_cards_home: int) -> Players:
    """By lowest id, so that it stays much the same from one second to the next."""
    chosen = {}
    taken: Counter[int] = Counter()
    for player in sorted(players):
        if taken[players[player].home] < per_cards_home:
            taken[players[player].home] += 1
            chosen[player] = players[player]
    return chosen
