"""Who is playing today's deal, over all workers.

Each process reports its own players. Nothing needs removing when one vanishes: the others stop believing its report.
"""

import time
from typing import NamedTuple, TypeAlias

from django.conf import settings

from game import days
from game.play import activity
from game.realtime import background, bus
from game.realtime.socket import Socket
from game.runs.live import LiveRun

TOPIC = "playing"
REPORT_SECONDS = 1
# Reports in between hold only what changed.
WHOLE_REPORT_SECONDS = 4
EXPIRY_SECONDS = 10
# A tab that was left open is not somebody playing.
IDLE_SECONDS = 180


class Progress(NamedTuple):
    home: int
    reserve: int


Players: TypeAlias = dict[int, Progress]


class _Report(NamedTuple):
    players: Players
    # By time.monotonic().
    at: float


_active: dict[Socket, tuple[LiveRun, float]] = {}
_elsewhere: dict[str, _Report] = {}
_reported = _Report({}, -float("inf"))


def everyone() -> Players:
    heard_since = time.monotonic() - EXPIRY_SECONDS
    players: Players = {}
    for report in _elsewhere.values():
        if report.at > heard_since:
            players |= report.players
    return players | _here()


def _here() -> Players:
    today, active_since = days.today().isoformat(), time.monotonic() - IDLE_SECONDS
    players: Players = {}
    # Of a player's tabs, the one used last counts.
    for run, _at in sorted(
        (entry for entry in _active.values() if entry[0].deal == today and entry[1] > active_since),
        key=lambda entry: entry[1],
    ):
        players[run.player_id] = Progress(run.game.position.cards_home, len(run.game.position.reserve))
        if run.won:
            del players[run.player_id]
    return players


@activity.watch
def _note(socket: Socket, run: LiveRun | None) -> None:
    if run:
        _active[socket] = (run, time.monotonic())
    else:
        _active.pop(socket, None)


@background.every(REPORT_SECONDS)
async def _report() -> None:
    global _reported
    if not settings.REDIS_URL:
        return
    now, players = time.monotonic(), _here()
    whole = now - _reported.at >= WHOLE_REPORT_SECONDS
    moved = [[player, *own] for player, own in players.items() if whole or own != _reported.players.get(player)]
    gone = list(_reported.players.keys() - players)
    if moved or gone:
        bus.publish(TOPIC, {"process": bus.PROCESS, "whole": whole, "moved": moved, "gone": gone})
    _reported = _Report(players, now if whole else _reported.at)
    for process in [process for process, report in _elsewhere.items() if now - report.at > EXPIRY_SECONDS]:
        del _elsewhere[process]


@bus.listen(TOPIC)
def _hear(notice: bus.Notice) -> None:
    process = notice["process"]
    if process == bus.PROCESS:
        return
    players = {} if notice["whole"] or process not in _elsewhere else _elsewhere[process].players
    players.update((player, Progress(home, reserve)) for player, home, reserve in notice["moved"])
    for player in notice["gone"]:
        players.pop(player, None)
    _elsewhere[process] = _Report(players, time.monotonic())
