"""Runs several workers on one listening socket, and replaces any that dies."""

import logging
import multiprocessing
import os
import shutil
import signal
import socket
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Semaphore
from pathlib import Path

import django
from django.conf import settings
from prometheus_client import multiprocess

from canfield_site.server import interpreter

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
RESTART_PAUSE_SECONDS = 0.5
STOP_SECONDS = 10
ROOM_FOR_METRICS = 1 << 20


class WorkerFailed(Exception):
    pass


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    """Returns after SIGTERM or SIGINT. Raises WorkerFailed if a worker dies before all have started."""
    context = multiprocessing.get_context("spawn")
    ready = context.Semaphore(0)
    stopping = False

    def stop(*_: object) -> None:
        nonlocal stopping
        stopping = True

    def start_worker() -> BaseProcess:
        _share_metrics(metrics_dir)
        worker = context.Process(target=work, args=(listener, settings.ALLOWED_HOSTS, partial(_release, ready)))
        worker.start()
        logger.info("Started worker %d", worker.pid)
        return worker

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    with _metrics_folder(listener) as metrics_dir:
        workers = [start_worker() for _ in range(count)]
        starting = count
        try:
            while not stopping:
                while starting and ready.acquire(block=False):
                    starting -= 1
                    if not starting:
                        on_ready()
                wait([worker.sentinel for worker in workers], POLL_SECONDS)
                for index, worker in enumerate(workers):
                    if worker.is_alive() or stopping:
                        continue
                    if starting:
                        raise WorkerFailed
                    logger.error("Worker %d ended with status %d", worker.pid, worker.exitcode)
                    multiprocess.mark_process_dead(worker.pid, metrics_dir)  # type: ignore[no-untyped-call]
                    time.sleep(RESTART_PAUSE_SECONDS)
                    workers[index] = start_worker()
        finally:
            _stop_all(workers)


@contextmanager
def _metrics_folder(listener: socket.socket) -> Iterator[Path]:
    """Not a temporary one, which the system cleans while it is in use. Its name finds what a killed server left."""
    host, port, *_ = listener.getsockname()
    folder = settings.DATA_DIR / "metrics" / f"{host}-{port}"
    shutil.rmtree(folder, ignore_errors=True)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _share_metrics(folder: Path) -> None:
    """For the next worker. It maps their files into memory, and would be killed for a page that finds no room."""
    os.environ.pop("PROMETHEUS_MULTIPROC_DIR", None)
    if settings.CANFIELD_METRICS_TOKEN:
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryFile(dir=folder) as trial:
                trial.write(bytes(ROOM_FOR_METRICS))
        except OSError as error:
            logger.error("A worker's metrics are not added up until a restart: %s in %s", error.strerror, folder)
        else:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = str(folder)


def _stop_all(workers: list[BaseProcess]) -> None:
    for worker in workers:
        worker.terminate()
    deadline = time.monotonic() + STOP_SECONDS
    for worker in workers:
        worker.join(max(deadline - time.monotonic(), 0))
        worker.kill()


def _release(ready: Semaphore) -> None:
    """Its own method cannot be pickled."""
    ready.release()


def work(
    listener: socket.socket, allowed_hosts: list[str], on_ready: Callable[[], None], migrate: bool = False
) -> None:
    """What a new process runs."""
    threading.Thread(target=_end_with_supervisor, daemon=True).start()
    interpreter.collect_seldom()
    django.setup()
    settings.ALLOWED_HOSTS = allowed_hosts
    from canfield_site.server import worker
    from game.queries import schema

    if migrate:
        schema.migrate()
    worker.run(listener, on_ready)


def _end_with_supervisor() -> None:
    """A worker that outlived a killed supervisor would keep the port from the next one."""
    supervisor = multiprocessing.parent_process()
    assert supervisor is not None
    supervisor.join()
    os._exit(1)
