from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from game.queries.schema import migrate


class Command(createsuperuser.Command):
    """Django's own, made to work before the server has ever run."""

    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        migrate()
        super().handle(*args, **options)
