"""Counts the queries of all threads, on the connections that are opened from now on."""

from collections.abc import Callable
from typing import Any

from django.db.backends.signals import connection_created

NO_QUERIES = ("BEGIN", "SAVEPOINT", "RELEASE", "ROLLBACK")


class QueryLog:
    def __init__(self) -> None:
        self.count = 0
        connection_created.connect(self._follow)

    def _follow(self, connection: Any, **_: Any) -> None:
        if self._note not in connection.execute_wrappers:
            connection.execute_wrappers.insert(0, self._note)  # The site takes its own off the end again.

    def _note(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        self.count += not str(sql).startswith(NO_QUERIES)
        return execute(sql, *rest)
