"""CPU time and queries of this process, and the unit that they are compared with. Django must be set up first."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from channels.testing import WebsocketCommunicator

from benchmarks.calls.queries import QueryLog
from benchmarks.calls.report import Row
from benchmarks.stock_consumer import stock

ROUNDS = 5
STOCK_MESSAGES = 12
# Other work on the machine only ever slows things down, so a case and the unit each count by their fastest round.
UNITS_COMPARED = 5


class Meter:
    def __init__(self, queries: QueryLog) -> None:
        self._queries = queries
        self._samples: dict[tuple[str, str], list[tuple[float, int, float]]] = defaultdict(list)
        self._stock_ms: list[float] = []

    @contextmanager
    def timed(self, case: str, who: str) -> Iterator[None]:
        self._queries.count, began = 0, time.process_time()
        yield
        cpu_ms = (time.process_time() - began) * 1000
        self._samples[case, who].append((cpu_ms, self._queries.count, min(self._stock_ms[-UNITS_COMPARED:])))

    async def time_the_stock_consumer(self) -> None:
        """Call it often, since the machine's speed drifts."""
        socket = WebsocketCommunicator(stock, "/")
        await socket.connect(60)
        began = 0.0
        for seq in range(-1, STOCK_MESSAGES):
            if seq == 0:  # The first message also loads the way.
                began = time.process_time()
            await socket.send_json_to({"run": "5f1c0e7a9b3d2468", "seq": seq, "action": "D"})
            await socket.receive_json_from(60)
        self._stock_ms.append((time.process_time() - began) * 1000 / STOCK_MESSAGES)
        await socket.disconnect()

    def rows(self) -> Iterator[Row]:
        for (case, who), (first, *later) in self._samples.items():
            usual = later or [first]
            yield Row(
                case,
                who,
                first_ms=first[0],
                cpu_ms=min(ms for ms, _queries, _unit in usual),
                stock=min(ms / unit for ms, _queries, unit in usual),
                queries=min(queries for _ms, queries, _unit in usual),
            )
