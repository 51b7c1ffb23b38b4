"""Shared commits. One thread writes for all of a process's sockets, and commits what arrived together as one."""

import asyncio
import logging
import queue
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeAlias, TypeVar, cast

from django.db import OperationalError, connection, transaction

from game import limits, metrics
from game.queries.locks import limit_lock_waits
from game.realtime.database import OUTAGES, PATIENCE_SECONDS, carry_language, release_connection, report_outage
from game.refusals import Unavailable

logger = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Item = TypeVar("Item")

# Stores many items at once, and gives a result for each.
Store: TypeAlias = Callable[[list[Any]], Sequence[Any]]

MOST_WRITES_PER_COMMIT = 500
# When several sockets are writing, commits keep apart by so much for each, so that more of them share the cost of one.
GAP_SECONDS_PER_WRITE, LONGEST_GAP_SECONDS = 0.002, 0.02
# Each kind of job gets this much of a commit, and the rest wait for the next. So a pile delays only its own kind.
SECONDS_PER_KIND = 0.02
LATE_SECONDS = 0.05
LONGEST_WAIT_WHILE_LATE_SECONDS = 0.5
# Other threads' queries wait for a shared commit, but not for one that is itself kept waiting.
RIGHT_OF_WAY_SECONDS = 0.05
# Short for a shared commit, so that halving finds the write whose row is locked before the others' patience ends.
LOCK_WAIT_SHARED_MS, LOCK_WAIT_ALONE_MS = 250, 1000

_PUT_OFF = object()


class _Job(NamedTuple):
    # The code of its function, which a method has in common with other sockets' too.
    kind: object
    run: Callable[[], object]


class _Write:
    __slots__ = ("future", "item", "outcome", "queued_at", "store")

    def __init__(self, store: Store, item: object) -> None:
        self.store = store
        self.item = item
        self.future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.queued_at = time.monotonic()
        self.outcome: object = None


class Writer:
    def __init__(self) -> None:
        self._waiting: queue.SimpleQueue[_Write] = queue.SimpleQueue()
        self._put_off: list[_Write] = []
        self._thread = threading.Thread(target=self._write_forever, name="writer", daemon=True)
        self._keeping_up = threading.Event()
        self._keeping_up.set()
        self._commit_ended = threading.Event()
        self._right_of_way_until = 0.0

    def write_together(self, store: Callable[[list[Item]], Sequence[T]], item: Item) -> "asyncio.Future[T]":
        """Hands `item` to `store` along with other sockets' items. The result comes after the commit."""
        if self._thread.ident is None:
            self._thread.start()
        if self._waiting.qsize() + len(self._put_off) >= limits.QUEUED_WRITES:
            raise Unavailable
        pending = _Write(store, item)
        self._waiting.put(pending)
        return pending.future

    async def write(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs `job` atomically, inside a shared commit. Raises what it raises, or Unavailable.

        Moves wait for it, so it may wait on SQL alone. It runs again if its commit fails for another's sake.
        """
        item = _Job(getattr(job, "__code__", None), carry_language(partial(job, *args, **kwargs)))
        return cast(T, await self.write_together(_run_jobs, item))

    def wait_while_late(self) -> None:
        """Pauses the calling thread while writes run late. All threads share one core, and moves come first."""
        self._keeping_up.wait(LONGEST_WAIT_WHILE_LATE_SECONDS)

    def giving_way(self) -> AbstractContextManager[None]:
        """Makes the calling thread's queries wait for a shared commit, unless it may hold locks.

        The writer lets go of the interpreter at each statement and row, and a busy thread is slow to hand it back.
        """
        return connection.execute_wrapper(self._after_the_commit)

    def _after_the_commit(self, execute: Callable[..., T], *query: object) -> T:
        if (seconds := self._right_of_way_until - time.monotonic()) > 0 and not connection.in_atomic_block:
            self._commit_ended.wait(seconds)
        return execute(*query)

    def _write_forever(self) -> None:
        while True:
            if self._waiting.empty() and not self._put_off:
                self._keeping_up.set()
            batch = [*self._put_off] or [self._waiting.get()]
            began_at = time.monotonic()
            while len(batch) - len(self._put_off) < MOST_WRITES_PER_COMMIT and not self._waiting.empty():
                batch.append(self._waiting.get())
            # A pile of jobs that were put off holds up no move, so it need not hold up pages.
            fresh = batch[len(self._put_off) :]
            is_late = fresh and began_at - fresh[0].queued_at > LATE_SECONDS
            (self._keeping_up.clear if is_late else self._keeping_up.set)()
            if len(batch) > 1:
                self._commit_ended.clear()
                self._right_of_way_until = began_at + RIGHT_OF_WAY_SECONDS
            _commit(batch)
            self._commit_ended.set()
            self._put_off = [pending for pending in batch if pending.outcome is _PUT_OFF]
            done = [pending for pending in batch if pending.outcome is not _PUT_OFF]
            for loop in {pending.future.get_loop() for pending in done}:
                with suppress(RuntimeError):  # The loop has closed, and nobody is left to tell.
                    loop.call_soon_threadsafe(_deliver, loop, done)
            if len(batch) > 1:
                gap = min(len(batch) * GAP_SECONDS_PER_WRITE, LONGEST_GAP_SECONDS)
                time.sleep(max(began_at + gap - time.monotonic(), 0))


def _run_jobs(jobs: list[_Job]) -> list[object]:
    outcomes: list[object] = []
    spent: dict[object, float] = defaultdict(float)
    for job in jobs:
        began_at = time.monotonic()
        outcomes.append(_outcome_of(job) if spent[job.kind] < SECONDS_PER_KIND else _PUT_OFF)
        spent[job.kind] += time.monotonic() - began_at
    return outcomes


def _outcome_of(job: _Job) -> object:
    try:
        with transaction.atomic():
            return job.run()
    except OUTAGES:
        raise
    except Exception as error:
        return error


def _commit(batch: list[_Write]) -> None:
    """Gives each write its outcome. One that fails takes no other down with it."""
    began = False
    try:
        if time.monotonic() - batch[-1].queued_at > PATIENCE_SECONDS:
            raise OperationalError(f"writes have waited for more than {PATIENCE_SECONDS} seconds")
        with metrics.COMMIT_SECONDS.time(), transaction.atomic():
            began = True
            _store(batch)
    except Exception as error:
        with suppress(*OUTAGES):
            connection.close()
        if began and len(batch) > 1:
            half = len(batch) // 2
            _commit(batch[:half])
            _commit(batch[half:])
            return
        if isinstance(error, OUTAGES):
            report_outage(error)
        else:
            logger.exception("A write failed")
        metrics.FAILED_WRITES.inc(len(batch))
        for pending in batch:
            pending.outcome = Unavailable()
    else:
        release_connection()


def _store(batch: list[_Write]) -> None:
    limit_lock_waits(LOCK_WAIT_SHARED_MS if len(batch) > 1 else LOCK_WAIT_ALONE_MS)
    by_store: dict[Store, list[_Write]] = defaultdict(list)
    for pending in batch:
        by_store[pending.store].append(pending)
    for store, writes in by_store.items():
        for pending, outcome in zip(writes, store([pending.item for pending in writes]), strict=True):
            pending.outcome = outcome


def _deliver(loop: asyncio.AbstractEventLoop, batch: list[_Write]) -> None:
    for pending in batch:
        if pending.future.get_loop() is not loop or pending.future.done():
            continue
        if isinstance(pending.outcome, Exception):
            pending.future.set_exception(pending.outcome)
        else:
            pending.future.set_result(pending.outcome)
