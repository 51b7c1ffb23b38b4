"""Worker processes behind a bounded queue, for an event loop. They start when needed and stop when idle."""

import asyncio
import pickle
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from game.solver.children import child_environment
from game.solver.worker import HEADER, frame

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

# A worker that has loaded the solver takes more memory than the server, and starts again in a second or two.
IDLE_SECONDS = 60
# Long enough to compile the solver at low priority on a busy machine.
STUCK_SECONDS = 600


class Busy(Exception):
    """The queue is full, or the result did not come in time."""


class WorkerDied(Exception):
    """Its own error, if it had one, is on the standard error stream."""


class Pool:
    def __init__(self, workers: int, queue_size: int, idle_seconds: float = IDLE_SECONDS) -> None:
        self._turns = asyncio.Semaphore(workers)
        self._room = workers + queue_size
        self._idle_seconds = idle_seconds
        self._idle: list[tuple[asyncio.subprocess.Process, asyncio.TimerHandle]] = []
        self._running: set[asyncio.Task[object]] = set()

    async def run(self, patience: float, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls `job` in a worker. Raises Busy at once if the queue is full, or else after `patience` seconds."""
        if not self._room:
            raise Busy
        self._room -= 1
        try:
            async with asyncio.timeout(patience):
                await self._wait_for_turn()
                # A job that has begun is seen through, since it may be compiling what the next one needs.
                task = asyncio.create_task(self._call(job, *arguments))
                self._running.add(task)
                task.add_done_callback(self._finished)
                return await asyncio.shield(task)
        except TimeoutError:
            raise Busy from None

    async def _wait_for_turn(self) -> None:
        try:
            await self._turns.acquire()
        except asyncio.CancelledError:
            self._room += 1
            raise

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._running.discard(task)
        self._room += 1
        self._turns.release()

    async def _call(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        worker = self._take_idle() or await _start_worker()
        assert worker.stdin and worker.stdout
        try:
            async with asyncio.timeout(STUCK_SECONDS):
                worker.stdin.write(frame((job, arguments)))
                size = HEADER.unpack(await worker.stdout.readexactly(HEADER.size))
                result: Result = pickle.loads(await worker.stdout.readexactly(*size))
        except (EOFError, OSError) as error:
            with suppress(ProcessLookupError):
                worker.kill()
            raise WorkerDied from error
        self._idle.append((worker, asyncio.get_running_loop().call_later(self._idle_seconds, worker.stdin.close)))
        return result

    def _take_idle(self) -> asyncio.subprocess.Process | None:
        while self._idle:
            worker, retirement = self._idle.pop()
            retirement.cancel()
            if worker.returncode is None and worker.stdin and not worker.stdin.is_closing():
                return worker
        return None


async def _start_worker() -> asyncio.subprocess.Process:
    pipe, command = asyncio.subprocess.PIPE, [sys.executable, "-P", "-m", "game.solver.worker"]
    try:
        return await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, env=child_environment())
    except OSError as error:
        raise WorkerDied from error
