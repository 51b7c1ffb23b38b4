from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser

from canfield_site.operations.doctor.visit import examine
from canfield_site.settings.environment import origin_of

LOCAL_URL = "http://127.0.0.1:8000"


class Command(BaseCommand):
    help = "Checks a running site from outside, and says how to mend each fault."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("url", nargs="?", help=f"default CANFIELD_PUBLIC_URL, or else {LOCAL_URL}")

    def handle(self, *args: str, **options: Any) -> None:
        typed = (options["url"] or settings.CANFIELD_PUBLIC_URL or LOCAL_URL).strip()
        is_local = typed.lower().startswith(("localhost", "127.", "[::1]"))
        url = origin_of(typed if "://" in typed else f"{'http' if is_local else 'https'}://{typed}")
        if url is None:
            raise CommandError(f"{typed!r} is not an address. Give one such as https://canfield.example.org.")
        faults = 0
        for verdict, subject, text in examine(url):
            faults += verdict == "FAULT"
            self.stdout.write(f"{verdict:<6}{subject + ':':<21}{text}")
        if faults:
            raise CommandError(f"Found {faults} {'fault' if faults == 1 else 'faults'}.")
