from typing import Any

from canfield_site.operations.backups.upgrades import back_up_before_upgrade
from game.queries import schema
from game.queries.unrecorded import record_finished_migration


class Command(schema.Migrate):
    """Django's own, after a backup, and as one transaction."""

    def handle(self, *args: Any, **options: Any) -> None:
        with schema.only_this_process():
            if schema.is_behind() and not (options["plan"] or options["check_unapplied"]):
                record_finished_migration()
                back_up_before_upgrade()
            super().handle(*args, **options)
