from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import runserver


class Command(runserver.Command):
    help = "Not for this site: use serve."

    def handle(self, *args: Any, **options: Any) -> None:
        raise CommandError("Django's development server has no websockets. Use `serve` instead.")
