"""The figures on the admin's front page."""

from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.db.models import Sum

from canfield_site.operations.backups.record import last_backup
from game import days
from leaderboard.models import Tally
from leaderboard.ranking.tally import SOLVED, STARTED

DAYS_SHOWN = 14

register = template.Library()


@register.inclusion_tag("admin/_overview.html")
def overview() -> dict[str, Any]:
    shown = [days.today() - timedelta(days=ago) for ago in range(DAYS_SHOWN)]
    tallies = Tally.objects.filter(day__in=shown, counter__in=[STARTED, SOLVED]).values_list("day", "counter")
    counts = {(day, counter): players for day, counter, players in tallies.annotate(Sum("change"))}
    return {
        "days": [(day, counts.get((day, STARTED), 0), counts.get((day, SOLVED), 0)) for day in shown],
        "last_backup": last_backup(),
        "has_daily_backups": settings.CANFIELD_BACKUP_DIR is not None,
    }
