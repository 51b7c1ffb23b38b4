from django.contrib import admin
from django.db.models import Q

from game.contests.admin import EntrantAdmin
from game.races.models import Racer


@admin.register(Racer)
class RacerAdmin(EntrantAdmin):
    kind = "race"
    # A racer has a run from their win on, or else from the end of the race.
    with_result = Q(run__isnull=False)
