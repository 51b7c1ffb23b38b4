"""A backup a day into CANFIELD_BACKUP_DIR, and the removal of old ones."""

import asyncio
import logging
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from pathlib import Path

from game import days
from game.realtime.services import Services
from game.solver.children import child_environment

logger = logging.getLogger(__name__)

FILE_NAME = "canfield-%Y-%m-%d.backup"
DAYS_KEPT = 7
WEEKS_KEPT = 4
# Also the wait after a failure.
LEASE = timedelta(minutes=30)


class DailyBackups:
    def __init__(self, services: Services, folder: Path) -> None:
        self._services, self._folder = services, folder

    async def make_if_due(self) -> datetime:
        today = days.today()
        if not await asyncio.to_thread(os.path.exists, self._file_of(today)):
            await self._services.scheduler.with_lease("backup", LEASE, self._make)
        return days.ends_at(today)

    def _file_of(self, day: date) -> Path:
        return self._folder / day.strftime(FILE_NAME)

    async def _make(self) -> None:
        """In a process of its own, which takes no time from the players' moves."""
        file = self._file_of(days.today())
        with suppress(OSError):  # The command then says what is wrong.
            await asyncio.to_thread(self._folder.mkdir, 0o700, exist_ok=True)
        command = [sys.executable, "-P", "-m", "canfield_site", "backup", str(file)]
        pipes = {"stdout": asyncio.subprocess.DEVNULL, "stderr": asyncio.subprocess.PIPE}
        process = await asyncio.create_subprocess_exec(*command, env=child_environment(), **pipes)  # type: ignore[arg-type]
        _, complaint = await process.communicate()
        if process.returncode:
            logger.error("The daily backup failed; check CANFIELD_BACKUP_DIR: %s", complaint.decode().strip())
        else:
            await asyncio.to_thread(self._remove_old)
            logger.info("Made the daily backup %s", file)

    def _remove_old(self) -> None:
        made = []
        for file in self._folder.glob("canfield-????-??-??.backup"):
            with suppress(ValueError):
                made.append(date.fromisoformat(file.stem.removeprefix("canfield-")))
        for day in outdated(made):
            self._file_of(day).unlink(missing_ok=True)


def outdated(made: Iterable[date]) -> set[date]:
    """All but the newest few, and the first of each of some weeks before those. A gap in the dates removes nothing."""
    older = sorted(made)[:-DAYS_KEPT]
    first_of_week = {day.isocalendar()[:2]: day for day in reversed(older)}
    return set(older) - set(sorted(first_of_week.values())[-WEEKS_KEPT:])
