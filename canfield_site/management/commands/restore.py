from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from canfield_site.operations.backups.restoring import restore
from game.queries.schema import database_in_use


class Command(BaseCommand):
    help = "Fills an empty installation from a file that backup made, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"].expanduser()
        rows = restore(path)
        self.stdout.write(f"Restored {rows:,} rows from {path}\nThey are now in {database_in_use()}")
