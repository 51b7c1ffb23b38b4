"""A crowd's points, kept in the data directory: a stamp, and then the records as they lie in memory.

In the database they would be 100,000 rows to write again every few seconds, under the lock that moves need. A file is
replaced whole, and a request maps it and touches only the records that it shows. Any may be deleted at any time.
"""

import os
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings

from leaderboard.standings.periods import Span
from leaderboard.standings.points import Records

STAMP_BYTES = 64


class Kept(NamedTuple):
    stamp: str
    records: Records


def folder() -> Path:
    path: Path = settings.DATA_DIR / "standings"
    return path


def of_day(day: date, board: str) -> Path:
    return folder() / f"{day}-{board}.points"


def of_season(season: Span) -> Path:
    return folder() / f"{season.first}-{season.last}-{season.board}.points"


def load(path: Path, record_type: np.dtype[Any]) -> Kept | None:
    """None if the file is missing or cut short."""
    try:
        with path.open("rb") as file:
            stamp = file.read(STAMP_BYTES).decode()
            if os.fstat(file.fileno()).st_size == STAMP_BYTES:
                return Kept(stamp, np.empty(0, record_type))
            return Kept(stamp, np.asarray(np.memmap(file, record_type, "r", STAMP_BYTES)))
    except (FileNotFoundError, ValueError):
        return None


def store(path: Path, kept: Kept) -> None:
    draft = path.with_suffix(f".{os.getpid()}")
    with draft.open("wb") as file:
        file.write(kept.stamp.encode() + kept.records.tobytes())
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)
