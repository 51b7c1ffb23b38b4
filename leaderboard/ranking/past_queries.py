"""The queries behind `past_days`."""

from datetime import date
from typing import Any

from django.db.models import Func, IntegerField, QuerySet

from game.queries.prepared import prepared
from leaderboard.models import Tally
from leaderboard.ranking import tally


@prepared
def changes_on(*of_days: date) -> QuerySet[Tally, tuple[Any, ...]]:
    """The days are named one by one, since a range would walk all their other tallies too."""
    total = Func("change", function="SUM", output_field=IntegerField())
    return Tally.objects.filter(day__in=of_days, counter=tally.CHANGES).values_list(total)
