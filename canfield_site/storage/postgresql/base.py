"""Django's PostgreSQL backend, with a check of pooled connections that gets over a restart at once."""

from typing import Any

from django.db.backends.postgresql import base
from psycopg import OperationalError


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: Any) -> Any:
        """The pool's own check tries its dead connections one by one, and sleeps longer after each."""
        connection = super().get_new_connection(conn_params)
        if self.pool:
            try:
                self.pool.check_connection(connection)
            except OperationalError:
                self.pool.drain()
                self.pool.putconn(connection)
                return super().get_new_connection(conn_params)
        return connection
