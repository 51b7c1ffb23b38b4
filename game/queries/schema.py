"""The database as a whole: bringing it up to date, and what backups need."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.files import locks
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

ADVISORY_LOCK = 0xCA9F1E1D


def migrate() -> None:
    """Safe to call from processes that start together."""
    with _only_this_process():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, interactive=False)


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
def _only_this_process() -> Iterator[None]:
    if connection.vendor == "postgresql":
        import psycopg

        # The pool would only say that it timed out; a plain connection says why.
        with connection.wrap_database_errors:
            psycopg.connect(**connection.get_connection_params()).close()
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCK])
            try:
                yield
            finally:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCK])
    else:
        with (settings.DATA_DIR / "migrate.lock").open("w") as lock_file:
            locks.lock(lock_file, locks.LOCK_EX)
            yield
