from importlib import import_module

from django.apps import apps

from canfield_site.operations.backups.record import last_backup
from game.models import Lease
from tests.support.dates import NOON

move_out_of_leases = import_module("game.club.migrations.0004_site_status").move_out_of_leases


def test_the_time_of_the_last_backup_outlasts_the_upgrade_and_only_locks_stay_leases(db):
    Lease.objects.bulk_create(Lease(job=job, taken_at=NOON) for job in ("last-backup", "healthz", "pruning"))
    assert last_backup() is None

    move_out_of_leases(apps, None)

    assert last_backup() == NOON
    assert Lease.objects.get().job == "pruning"
