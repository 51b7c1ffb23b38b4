"""What each process has with it, such as sockets or players, as far as the others have heard.

Nothing needs removing when a process vanishes: the others stop believing its last report.
"""

import time
from collections.abc import Mapping
from typing import Any

from game.realtime.bus import Bus, Notice
from game.realtime.repeater import Repeater
from game.realtime.scheduler import Scheduler

# Reports in between hold only what changed.
WHOLE_REPORT_SECONDS = 4
EXPIRY_SECONDS = 10


class Presence:
    """Keys and values are what JSON can hold."""

    def __init__(self, bus: Bus, scheduler: Scheduler, topic: str) -> None:
        self._bus, self._topic = bus, topic
        self.here: dict[Any, Any] = {}
        self._heard: dict[str, tuple[float, dict[Any, Any]]] = {}
        bus.listen(topic, self._hear)
        self._reporter = Repeater(
            scheduler, self._report_whole, gap=WHOLE_REPORT_SECONDS, as_long_as=lambda: bus.layer and self.here
        )

    def update(self, entries: Mapping[Any, Any]) -> None:
        """A value of None removes its key."""
        changes = {key: value for key, value in entries.items() if self.here.get(key) != value}
        _apply(changes, self.here)
        self._report(changes, whole=False)
        self._reporter.start()

    def replace(self, entries: Mapping[Any, Any]) -> None:
        self.update({**dict.fromkeys(self.here), **entries})

    def elsewhere(self) -> list[dict[Any, Any]]:
        """The entries of each other process."""
        heard_since = time.monotonic() - EXPIRY_SECONDS
        self._heard = {process: report for process, report in self._heard.items() if report[0] > heard_since}
        return [entries for _at, entries in self._heard.values()]

    async def _report_whole(self) -> None:
        self._report(self.here, whole=True)

    def _report(self, entries: Mapping[Any, Any], *, whole: bool) -> None:
        if self._bus.layer and entries:
            self._bus.publish(
                self._topic, {"process": self._bus.process, "whole": whole, "entries": [*entries.items()]}
            )

    def _hear(self, notice: Notice) -> None:
        process = notice["process"]
        if process != self._bus.process:
            entries = {} if notice["whole"] or process not in self._heard else self._heard[process][1]
            _apply(dict(notice["entries"]), entries)
            self._heard[process] = (time.monotonic(), entries)


def _apply(changes: Mapping[Any, Any], entries: dict[Any, Any]) -> None:
    entries.update(changes)
    for key, value in changes.items():
        if value is None:
            del entries[key]
