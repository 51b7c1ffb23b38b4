from itertools import groupby
from operator import itemgetter
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from canfield_site.operations.backups.archive import Header, read_header, read_rows, state_after, tables
from canfield_site.settings import environment
from canfield_site.storage import private_files
from game.club import zones
from game.models import Player
from game.queries.bulk import insert_rows
from game.queries.schema import (
    Migrate,
    all_or_nothing,
    check_between_migrations,
    is_behind,
    only_this_process,
    prepare_for_many_rows,
    reset_sequences,
)


def restore(path: Path) -> int:
    """Loads the backup and migrates onward, all or nothing. Gives the number of rows."""
    header = read_header(path)
    with only_this_process(), all_or_nothing():
        count = load(path, header)
        zones.refresh()  # Migrations may ask when a day closed.
        if is_behind():
            call_command(Migrate(), verbosity=0, interactive=False)
        # Before the commit: a restore that is cut short here can be repeated, while one that has players cannot.
        if header.secret_key and not environment.text("CANFIELD_SECRET_KEY"):
            _write_key(header.secret_key)
    return count


def load(path: Path, header: Header) -> int:
    """Builds the tables as the backup knew them, and fills them."""
    state = state_after(MigrationLoader(None), header.migrations)
    is_behind()  # Refuses to clear a later release's tables, of which it knows only some.
    _clear_empty_installation()
    executor = MigrationExecutor(connection, check_between_migrations)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    executor.migrate([], [step for step in plan if (step[0].app_label, step[0].name) in header.migrations])

    prepare_for_many_rows()
    count = 0
    for table, rows in groupby(read_rows(path), key=itemgetter(0)):
        count += insert_rows(state.apps.get_model(table.model), table.columns, map(itemgetter(1), rows))
    reset_sequences(tables(state))
    connection.check_constraints()
    return count


def _write_key(key: str) -> None:
    path = settings.DATA_DIR / "secret_key"
    try:
        with private_files.writing(path) as file:
            file.write(key.encode())
    except OSError as error:
        raise CommandError(f"Cannot write {path}: {error.strerror}.") from None


def _clear_empty_installation() -> None:
    """A server that has merely been started has tables and dailies, but nothing that anyone would miss."""
    existing = connection.introspection.table_names()
    if any(model._meta.db_table in existing and model.objects.exists() for model in (Player, User)):
        raise CommandError("This installation has players. Restore into a new CANFIELD_DATA_DIR or an empty database.")
    with connection.schema_editor() as editor:
        for name in connection.introspection.django_table_names(only_existing=True):
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(name)})
    recorder = MigrationRecorder(connection)
    recorder.ensure_schema()
    recorder.flush()
