import gzip
from io import BufferedWriter
from pathlib import Path
from typing import IO

import msgspec
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection, connections
from django.db.migrations.loader import MigrationLoader

from canfield_site.operations.backups.archive import BUFFER_BYTES, FORMAT, Header, Table, state_after, tables
from canfield_site.settings import environment
from canfield_site.storage import private_files
from canfield_site.storage.sqlite import base as sqlite
from game.queries.schema import snapshot


def save(path: Path) -> int:
    """Writes the file whole or not at all, readable by its owner alone. Gives the number of rows."""
    if path.is_dir():
        raise CommandError(f"{path} is a directory. Name a file, such as {path / 'canfield.backup'}.")
    if path.resolve().parent == settings.DATA_DIR.resolve() and path.name.startswith(
        ("canfield.sqlite3", "secret_key")
    ):
        raise CommandError(f"{path} belongs to the installation itself. Choose another name.")
    try:
        with private_files.writing(path) as file:
            return _write(file)
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def _write(file: IO[bytes]) -> int:
    rows = 0
    with snapshot(), BufferedWriter(gzip.GzipFile("", "wb", 6, file), BUFFER_BYTES) as archive:
        loader = MigrationLoader(connection)
        migrations = sorted(loader.applied_migrations)
        if not migrations:
            raise CommandError("This installation has no data. Check CANFIELD_DATA_DIR and DATABASE_URL.")
        own_key = None if environment.text("CANFIELD_SECRET_KEY") else settings.SECRET_KEY
        archive.write(_line(Header(FORMAT, migrations, own_key)))
        for model in tables(state_after(loader, migrations)):
            columns = [field.attname for field in model._meta.concrete_fields]
            archive.write(_line(Table(model._meta.label_lower, columns)))
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                archive.write(_line(row))
                rows += 1
    if isinstance(database := connections["default"], sqlite.DatabaseWrapper) and database.was_disturbed():
        raise CommandError("A server began to write while the read-only folder was being read. Back up again.")
    return rows


def _line(value: object) -> bytes:
    # PostgreSQL and SQLite give the keys of a JSON field in different orders.
    return msgspec.json.encode(value, order="deterministic") + b"\n"
