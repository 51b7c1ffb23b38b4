"""Django's SQLite backend, with files that are private, and that can be read where nothing can be written."""

import logging
import os
import sqlite3
import threading
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakSet

from django.db.backends.sqlite3 import base

from canfield_site.storage import private_files

logger = logging.getLogger(__name__)

CANNOT_WRITE = {sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_READONLY}
WITH_LOCKS = "readonly_shm=1"

# A process's connections share the index of the log. While one has it read-only, no other could ever write.
_read_only: WeakSet["DatabaseWrapper"] = WeakSet()
_opening = threading.Lock()


class DatabaseWrapper(base.DatabaseWrapper):
    # A file that is read without locks, and when it was last written.
    _unlocked: tuple[Path, int] | None = None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Even to read, SQLite first writes an index beside the file. Failing that, it can keep one in memory."""
        if self.is_in_memory_db():
            return super().get_new_connection(conn_params)
        file = Path(conn_params["database"]).resolve()
        with _opening:
            if not _read_only:
                _keep_private(file)
                try:
                    return self._open(conn_params, self.init_commands)
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF not in CANNOT_WRITE or not file.exists():
                        raise
            _say_once(file.parent)
            written_at = file.stat().st_mtime_ns
            options, statements = _way_to_read(file)
            connection = self._open(conn_params | {"database": f"{file.as_uri()}?mode=ro&{options}"}, statements)
            self._unlocked = None if options == WITH_LOCKS else (file, written_at)
            # It is closed after each use, so that writing resumes once there is room.
            self.transaction_mode, self.close_at = None, 0
            _read_only.add(self)
            return connection

    def _open(self, conn_params: dict[str, Any], statements: list[str]) -> Any:
        """Django would leave a connection whose first statements fail open, and with it the unusable index."""
        self.init_commands: list[str] = []
        connection = super().get_new_connection(conn_params)
        try:
            for statement in statements:
                connection.execute(statement)
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _close(self) -> None:
        super()._close()  # type: ignore[misc]
        _read_only.discard(self)
        self._unlocked = None

    def was_disturbed(self) -> bool:
        """Whether a server has changed a file that is read without locks, so that what was read may not fit."""
        return self._unlocked is not None and self._unlocked[0].stat().st_mtime_ns != self._unlocked[1]


@cache
def _say_once(folder: Path) -> None:
    logger.warning("%s is full or read-only, so the database is only read until that changes", folder)


def _companions(file: Path) -> tuple[Path, Path]:
    """The write-ahead log and its index."""
    return Path(f"{file}-wal"), Path(f"{file}-shm")


def _keep_private(file: Path) -> None:
    """SQLite would make the file readable by all. It gives new companions the file's own mode."""
    _create(file)
    for path in (file, *_companions(file)):
        private_files.close_to_others(path)


def _way_to_read(file: Path) -> tuple[str, list[str]]:
    """The options of the address, and the first statements."""
    log, index = _companions(file)
    for path in (log, index):
        if _create(path):  # A full disk still has room for an empty file.
            with suppress(OSError):
                os.chown(path, file.stat().st_uid, file.stat().st_gid)
    if log.exists() and index.exists():
        return WITH_LOCKS, []
    # A read-only folder that no server has open, so that there is nobody to share locks with.
    return ("vfs=unix-none", ["PRAGMA locking_mode=EXCLUSIVE"]) if log.exists() else ("immutable=1", [])


def _create(path: Path) -> bool:
    """Never opens a file that exists: closing it would drop this process's locks on it."""
    with suppress(OSError):
        path.touch(private_files.OWNER_ONLY, exist_ok=False)
        return True
    return False
