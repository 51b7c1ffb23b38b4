"""The coach's part of /ws/play/. The socket has checked that the run is the player's own, and has marked a hint."""

from typing import Any, TypeAlias

from game.play.messages import Hint, RunRequest, Standing
from game.realtime.socket import Socket
from game.refusals import BadRequest
from game.runs.live import LiveRun
from game.solver.hints import plain_hint

Question: TypeAlias = Hint


async def hint(socket: Socket, run: LiveRun, standing: Standing) -> dict[str, Any]:
    return {"type": "hint", "move": None if run.won else plain_hint(run.game)}


async def answer(socket: Socket, request: RunRequest, run: LiveRun, standing: Standing) -> dict[str, Any]:
    raise BadRequest
