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


def database_in_use() -> str:
    """For the operator, so without its password."""
    config = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"the SQLite file {config['NAME']}"
    host = config["HOST"] or config["OPTIONS"].get("host") or "this machine"
    return f"the PostgreSQL database {config['NAME']} on {host}" + (
        f", port {config['PORT']}" if config["PORT"] else ""
    )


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

        # A transaction holds the lock, since a pooler would hand a session's lock on to its next client. Its
        # connection is a plain one, which says why it fails, where the pool would only say that it timed out.
        with connection.wrap_database_errors, psycopg.connect(**connection.get_connection_params()) as holder:
            holder.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            holder.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            yield
    else:
        with (settings.DATA_DIR / "migrate.lock").open("w") as lock_file:
            locks.lock(lock_file, locks.LOCK_EX)
            yield
