"""The database as a whole: bringing it up to date, and what backups need."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.management.base import CommandError
from django.core.management.color import no_style
from django.core.management.commands import migrate as django_migrate
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

ADVISORY_LOCK = 0xCA9F1E1D
BULK_CACHE_KB = 32_000


def migrate() -> None:
    """Safe to call from processes that start together. Writes nothing if there is nothing to do."""
    with only_this_process():
        is_due = is_behind()
    if is_due:
        call_command("migrate", verbosity=0, interactive=False)


def is_behind() -> bool:
    """Raises CommandError if the database is ahead."""
    executor = MigrationExecutor(connection)
    refuse_later_release(executor.loader, executor.loader.applied_migrations, f"The data in {database_in_use()}")
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def refuse_later_release(loader: MigrationLoader, applied: Iterable[tuple[str, str]], subject: str) -> None:
    if unknown := set(applied) - set(loader.graph.nodes):
        raise CommandError(
            f"{subject} is from a later release (it has {'.'.join(min(unknown))}). "
            "Install that release, or restore a backup from before it into an empty installation."
        )


class Migrate(django_migrate.Command):
    """All migrations in one transaction, so that a kill or a failure leaves the database as it was.

    Django may commit a migration before the note that it was applied, and commits a non-atomic one in parts.
    """

    def handle(self, *args: Any, **options: Any) -> None:
        with all_or_nothing():
            super().handle(*args, **options)

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        check_between_migrations(action)
        super().migration_progress_callback(action, migration, fake)


def check_between_migrations(action: str, *_details: object) -> None:
    """PostgreSQL alters no table whose new rows still wait for their checks, which a commit would have made."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """A transaction in which tables may change. SQLite must be told so before it begins."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


def database_in_use() -> str:
    """For the operator, so without its password."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {config['NAME']}"
    host = config["HOST"] or config["OPTIONS"].get("host") or "this machine"
    return f"the PostgreSQL database {config['NAME']} on {host}" + (
        f", port {config['PORT']}" if config["PORT"] else ""
    )


def prepare_for_many_rows() -> None:
    """With its usual 2 MB, SQLite writes the pages of an index again and again within one transaction."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size = -{BULK_CACHE_KB}")


def reset_sequences(models: list[type[Model]]) -> None:
    """For after rows were stored with their own ids."""
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def snapshot() -> Iterator[None]:
    """One moment's view of every table, which holds up no writer."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # atomic() would take the write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")


@contextmanager
def only_this_process() -> Iterator[None]:
    if connection.vendor == "postgresql":
        import psycopg

        # A transaction holds the lock, since a pooler would hand a session's lock on to its next client. Its
        # connection is a plain one, which says why it fails, where the pool would only say that it timed out.
        with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
            holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            yield
    else:
        folder = os.open(settings.DATA_DIR, os.O_RDONLY)  # Locking the folder itself takes no room on a full disk.
        try:
            locks.lock(folder, locks.LOCK_EX)
            yield
        finally:
            os.close(folder)
