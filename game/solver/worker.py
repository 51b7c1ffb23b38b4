"""A worker process: reads pickled calls from its standard input, and writes their results to its standard output."""

import os
import pickle
import queue
import signal
import struct
import sys
import threading
from typing import Any

HEADER = struct.Struct("!I")
NICENESS = 10


def frame(message: object) -> bytes:
    body = pickle.dumps(message)
    return HEADER.pack(len(body)) + body


def _listen(calls: queue.SimpleQueue[bytes]) -> None:
    """However the parent ends, the pipe closes, and that ends this process too, even in the middle of a search."""
    with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
        while len(header := pipe.read(HEADER.size)) == HEADER.size:
            calls.put(pipe.read(*HEADER.unpack(header)))
    os._exit(0)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group; the parent decides.
    results, sys.stdout = sys.stdout.buffer, sys.stderr
    calls: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=[calls], daemon=True).start()
    while True:
        call: tuple[Any, tuple[Any, ...]] = pickle.loads(calls.get())
        results.write(frame(call[0](*call[1])))
        results.flush()


if __name__ == "__main__":
    main()
