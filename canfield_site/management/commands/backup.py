import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser
from django.db import DatabaseError

from canfield_site.operations.backups.record import note_backup
from canfield_site.operations.backups.saving import save
from game.queries.schema import database_in_use


class Command(BaseCommand):
    help = "Writes a consistent copy of all data to a file, also while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"].expanduser()
        # Unwinding removes the draft, on a file system that needs one.
        signal.signal(signal.SIGTERM, lambda *_: sys.exit("The backup was interrupted."))
        rows = save(path)
        with suppress(DatabaseError):  # A full disk is a good moment for a backup.
            note_backup()
        self.stdout.write(f"Saved {rows:,} rows to {path}\nThey are from {database_in_use()}")
