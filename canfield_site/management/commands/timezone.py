from typing import Any
from zoneinfo import ZoneInfo

from django.core.management.base import BaseCommand, CommandError, CommandParser

from canfield_site.operations import time_zone
from game.club import zones
from game.models import Run
from game.queries.schema import migrate
from game.zone_names import zone_named


class Command(BaseCommand):
    help = "Shows the site's time zone, or changes it from tomorrow on. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("zone", nargs="?", help="such as Europe/Amsterdam")
        parser.add_argument(
            "--as-before", action="store_true", help="for data from 1.0 or 1.1: this is the zone that it has had so far"
        )

    def handle(self, *args: str, **options: Any) -> None:
        if options["zone"] is not None:
            self._store(options["zone"], as_before=options["as_before"])
        if not zones.stored():
            self.stdout.write(f"No time zone is stored yet. The first start stores {zones.first_choice()}.")
            return
        zones.refresh()
        self.stdout.write(time_zone.describe())
        if text := time_zone.disagreement():
            self.stdout.write(text)

    def _store(self, typed: str, *, as_before: bool) -> None:
        name = zone_named(typed)
        if name is None:
            raise CommandError(f"There is no time zone {typed!r}. Name one such as Europe/Amsterdam.")
        migrate()
        if zones.stored():
            if as_before:
                raise CommandError("A zone is stored already. Leave out --as-before to change it from tomorrow on.")
            zones.change(ZoneInfo(name))
        elif as_before or not Run.objects.exists():
            zones.store_first(ZoneInfo(name))
        else:
            raise CommandError(
                "These games have no stored zone yet. First start the site with its former CANFIELD_TIME_ZONE."
            )
