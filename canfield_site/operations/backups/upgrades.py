"""A backup before each upgrade of the database, with which the earlier release can be put back."""

import logging
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from canfield_site.operations.backups.saving import save
from canfield_site.settings.environment import BACKUPS_IN_DATA_DIR
from game import clock

logger = logging.getLogger(__name__)

UPGRADES_KEPT = 3


def back_up_before_upgrade() -> None:
    """Raises CommandError if no backup can be made, so that nothing is migrated without one."""
    applied = len(MigrationRecorder(connection).applied_migrations())
    if not (applied and settings.CANFIELD_BACKUP_DIR):
        return
    # An upgrade that fails at every restart writes one name again, and so pushes out no earlier backup.
    name = f"before-upgrade-{clock.now():%Y-%m-%d}-{applied:03}.backup"
    failures = []
    # A backup disk that is missing must not keep the site from starting.
    for folder in dict.fromkeys([settings.CANFIELD_BACKUP_DIR, settings.DATA_DIR / BACKUPS_IN_DATA_DIR]):
        with suppress(OSError):  # Saving then says what is wrong.
            folder.mkdir(0o700, exist_ok=True)
        try:
            save(folder / name)
        except CommandError as failure:
            failures.append(str(failure))
        else:
            if failures:
                logger.warning("Check CANFIELD_BACKUP_DIR: %s", *failures)
            logger.info("Made a backup before upgrading the database: %s", folder / name)
            _remove_earlier(folder / name)
            return
    raise CommandError(
        f"The database was not upgraded, since its backup failed. {failures[0]} "
        "Make room, or set CANFIELD_BACKUP_DIR to another folder, or to off to do without."
    )


def _remove_earlier(newest: Path) -> None:
    earlier = sorted(set(newest.parent.glob("before-upgrade-????-??-??-*.backup")) - {newest}, reverse=True)
    for file in earlier[UPGRADES_KEPT - 1 :]:
        file.unlink(missing_ok=True)
