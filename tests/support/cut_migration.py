"""Kills a command between its SQL statements. Run on an installation: python -m tests.support.cut_migration COMMAND…

A kill leaves what was committed, so the steps between two commits all leave the same. A first run looks from a second
connection, before and after every statement, for the steps that leave something new. The command is then killed at the
last step of each such stretch, where most is lost, and run again. Every run is a fork, which saves starting Django.
"""

import gc
import json
import os
import pickle
import shutil
import signal
import sqlite3
import sys
import tempfile
import traceback
from contextlib import closing
from itertools import count, groupby
from pathlib import Path

import django
import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations import Migration
from django.db.migrations.loader import MigrationLoader


def forked(work, *arguments):
    """What `work` gives, or None if it was killed."""
    with tempfile.TemporaryFile() as result:
        if not (pid := os.fork()):
            try:
                pickle.dump(work(*arguments), result)
                result.flush()
                os._exit(0)
            except BaseException:
                traceback.print_exc()
                os._exit(1)
        status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        assert status in (0, -signal.SIGKILL), f"{work.__name__} failed"
        result.seek(0)
        return None if status else pickle.load(result)


class Sqlite:
    def __init__(self, scratch):
        self._copy = shutil.copytree(settings.DATA_DIR, scratch / "data")

    def reset(self):
        shutil.rmtree(settings.DATA_DIR)
        shutil.copytree(self._copy, settings.DATA_DIR)

    def watcher(self):
        connection.ensure_connection()
        other = sqlite3.connect(connection.settings_dict["NAME"])
        return lambda: other.execute("PRAGMA data_version").fetchone()


class Postgres:
    def __init__(self, _scratch):
        self._url, self._name = os.environ["DATABASE_URL"], connection.settings_dict["NAME"]
        self._do(f"CREATE DATABASE {self._name}_copy TEMPLATE {self._name}")

    def reset(self):
        self._do(f"DROP DATABASE {self._name} (FORCE)", f"CREATE DATABASE {self._name} TEMPLATE {self._name}_copy")

    def watcher(self):
        other = psycopg.connect(self._url, autocommit=True)
        # It changes whenever a transaction that wrote has ended.
        return lambda: other.execute("SELECT pg_current_snapshot()::text").fetchone()

    def _do(self, *statements):
        with closing(psycopg.connect(self._url, dbname="postgres", autocommit=True)) as server:
            for statement in statements:
                server.execute(statement)


def run(command, at_each_step):
    def stepping(execute, *statement):
        at_each_step()
        result = execute(*statement)
        at_each_step()
        return result

    with connection.execute_wrapper(stepping):
        call_command(*command, verbosity=0, stdout=sys.stderr)
    at_each_step()


def contents():
    """Each table's columns, constraints and number of rows."""
    look = connection.introspection
    with connection.cursor() as cursor:
        return {
            table: (
                sorted(column.name for column in look.get_table_description(cursor, table)),
                sorted(look.get_constraints(cursor, table)),
                cursor.execute(f'SELECT count(*) FROM "{table}"').fetchone(),
            )
            for table in look.table_names()
        }


def watch(command, database):
    look, seen = database.watcher(), []
    run(command, lambda: seen.append(look()))
    return seen, contents()


def kill_at(command, step):
    steps = count()
    run(command, lambda: next(steps) == step and os.kill(os.getpid(), signal.SIGKILL))
    return "lived"


def finish(command):
    """A restore that went through is not repeated."""
    if command[0] != "restore" or not connection.introspection.table_names():
        call_command(*command, verbosity=0, stdout=sys.stderr)
    return contents()


def main(command):
    gc.set_threshold(100_000)  # Migrating makes thousands of classes, which Python would search over and over.
    django.setup()
    Migration.atomic = not os.environ.get("TEST_NON_ATOMIC")
    MigrationLoader(None)
    with tempfile.TemporaryDirectory() as scratch:
        database = (Sqlite if connection.vendor == "sqlite" else Postgres)(Path(scratch))
        seen, whole = forked(watch, command, database)
        # The last stretch leaves what that run has just left.
        assert forked(finish, command) == whole
        last_steps = [list(steps)[-1] for _, steps in groupby(range(len(seen)), seen.__getitem__)][:-1]
        for step in last_steps:
            database.reset()
            assert forked(kill_at, command, step) is None
            assert forked(finish, command) == whole, f"A kill at step {step} left something else"
    print(json.dumps({"steps": len(seen), "kills": len(last_steps)}))


if __name__ == "__main__":
    main(sys.argv[1:])
