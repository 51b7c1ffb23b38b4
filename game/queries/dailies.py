"""A day's deal, which every visit and every Start looks up."""

from datetime import date

from django.db.models import QuerySet

from game.models import DailyDeal
from game.queries.prepared import prepared


@prepared
def deal_of(day: date) -> QuerySet[DailyDeal]:
    return DailyDeal.objects.filter(day=day)


@prepared
def deals_between(first: date, last: date) -> QuerySet[DailyDeal]:
    return DailyDeal.objects.filter(day__gte=first, day__lte=last)
