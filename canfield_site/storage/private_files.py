"""Files that hold secrets: readable by their owner alone, and there whole or not at all."""

import os
import secrets
import shutil
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from django.core.files import locks

OWNER_ONLY = 0o600
DRAFT_PREFIX = ".canfield-draft-"


def close_to_others(path: Path) -> None:
    """Unless the file is missing, another user's, or on a read-only disk."""
    with suppress(OSError):
        if (mode := path.stat().st_mode) & ~stat.S_IRWXU & 0o777:
            path.chmod(mode & stat.S_IRWXU)


@contextmanager
def writing(path: Path, *, replace: bool = True) -> Iterator[IO[bytes]]:
    """The file has no name while it is written, so not even a kill leaves a part of it.

    Where the file system cannot do that, it is a draft, which the next writer in that folder removes if it was left.
    """
    _remove_left_drafts(path.parent)
    draft = path.with_name(DRAFT_PREFIX + secrets.token_hex(8))
    nameless = _open_nameless(path.parent)
    try:
        with os.fdopen(nameless or os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, OWNER_ONLY), "wb") as file:
            locks.lock(file, locks.LOCK_EX)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless and not (replace and os.path.lexists(path)):
                _name(nameless, path)
            elif nameless:
                _name(nameless, draft)
                draft.replace(path)
            elif replace:
                draft.replace(path)
            else:
                os.link(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()
    _sync_folder(path.parent)


def _open_nameless(folder: Path) -> int | None:
    if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
        with suppress(OSError):
            return os.open(folder, os.O_WRONLY | os.O_TMPFILE, OWNER_ONLY)
    return None


def _name(descriptor: int, path: Path) -> None:
    # Python follows the link only when it is given a folder's descriptor, which an absolute path then ignores.
    os.link(f"/proc/self/fd/{descriptor}", path, src_dir_fd=descriptor)


def _sync_folder(folder: Path) -> None:
    """So that the name outlives a power cut too."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _remove_left_drafts(folder: Path) -> None:
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        with suppress(OSError), draft.open("r+b") as file:
            if locks.lock(file, locks.LOCK_EX | locks.LOCK_NB):
                draft.unlink()
    # As earlier releases left them.
    for draft in list(folder.glob(".backup-????????/draft")):
        shutil.rmtree(draft.parent, ignore_errors=True)
