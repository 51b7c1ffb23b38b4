from django.contrib import admin
from django.db.models import Q

from game.contests.admin import EntrantAdmin
from game.duels.models import Duelist


@admin.register(Duelist)
class DuelistAdmin(EntrantAdmin):
    kind = "duel"
    with_result = Q(lasted_ms__isnull=False)
