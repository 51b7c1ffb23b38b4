from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from canfield_site.backups.saving import save


class Command(BaseCommand):
    help = "Writes a consistent copy of all data to a file, also while the server runs."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: str, **options: Any) -> None:
        path = options["file"].expanduser()
        rows = save(path)
        self.stdout.write(f"Saved {rows:,} rows to {path}")
