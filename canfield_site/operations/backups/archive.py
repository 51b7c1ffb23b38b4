"""The backup file: gzipped JSON lines. A header, and then each table's name and columns followed by its rows."""

import gzip
import zlib
from collections.abc import Iterator
from io import BufferedReader
from pathlib import Path
from typing import Any

import msgspec
from django.core.management.base import CommandError
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.state import ProjectState
from django.db.models import Model

from game.queries.schema import refuse_later_release

FORMAT = 1
# A gzip file does its own bookkeeping in Python for each line that is read or written.
BUFFER_BYTES = 1 << 20


class Version(msgspec.Struct):
    """All that the header of every format has."""

    canfield_backup: int


class Header(Version):
    # The rows fit the tables as these migrations leave them, whatever the release that reads them has added since.
    migrations: list[tuple[str, str]]
    # The generated key, which keeps accounts signed in. None if the operator sets their own.
    secret_key: str | None


class Table(msgspec.Struct):
    model: str
    columns: list[str]


def state_after(loader: MigrationLoader, migrations: list[tuple[str, str]]) -> ProjectState:
    refuse_later_release(loader, migrations, "That data")
    return loader.project_state(migrations)


def tables(state: ProjectState) -> list[type[Model]]:
    return [model for model in state.apps.get_models(include_auto_created=True) if not model._meta.proxy]


def read_header(path: Path) -> Header:
    """Reads the file to its end first, so that a damaged one is refused before anything changes."""
    try:
        with gzip.open(path) as file:
            line = file.readline(1 << 20)
            if msgspec.json.decode(line, type=Version).canfield_backup > FORMAT:
                raise CommandError(f"{path} is from a later release. Install that release first.")
            header = msgspec.json.decode(line, type=Header)
            while file.read(1 << 20):
                pass
    except (gzip.BadGzipFile, EOFError, zlib.error, msgspec.DecodeError):
        raise CommandError(f"{path} is damaged, or was not made by `canfield backup`.") from None
    except OSError as error:
        raise CommandError(f"Cannot read {path}: {error.strerror}.") from None
    return header


def read_rows(path: Path) -> Iterator[tuple[Table, list[Any]]]:
    decoder = msgspec.json.Decoder(Table | list[Any])
    with BufferedReader(gzip.open(path), BUFFER_BYTES) as file:
        file.readline()
        for line in map(decoder.decode, file):
            if isinstance(line, Table):
                table = line
            else:
                yield table, line
