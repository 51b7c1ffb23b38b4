"""The queries behind standings, records and the archive."""

from datetime import date
from typing import Any

from django.db.models import Func, IntegerField, QuerySet

from game.models import Player
from game.queries.prepared import prepared
from leaderboard.models import Membership, PlayedDay, Tally
from leaderboard.ranking import tally
from leaderboard.ranking.entry_queries import ORDER, entry_of_the_day

_TOTAL = Func("change", function="SUM", output_field=IntegerField())


@prepared
def changes_on(*of_days: date) -> QuerySet[Tally, tuple[Any, ...]]:
    """The days are named one by one, since a range would walk all their other tallies too."""
    return Tally.objects.filter(day__in=of_days, counter=tally.CHANGES).values_list(_TOTAL)


@prepared
def changes_before(day: date) -> QuerySet[Tally, tuple[Any, ...]]:
    return Tally.objects.filter(day__lt=day, counter=tally.CHANGES).values_list(_TOTAL)


@prepared
def members_day(group_id: int, day: date, *, board: str) -> QuerySet[PlayedDay, tuple[Any, ...]]:
    """Of the present members: the score on that board or three times None, the player, cards home, and if solved."""
    members = Membership.objects.filter(group=group_id).values("player")
    played = PlayedDay.objects.filter(day=day, player__in=members, banned=False).annotate(entry=entry_of_the_day(board))
    return played.values_list(*(f"entry__{column}" for column in ORDER), "player", "home", "solved")


@prepared
def played_day_after(*, count: int) -> QuerySet[PlayedDay, tuple[int]]:
    """A row if there are more than so many."""
    return PlayedDay.objects.values_list("pk")[count : count + 1]


@prepared
def names_of(*players: int) -> QuerySet[Player, tuple[int, str]]:
    """Banned players are left out."""
    return Player.objects.filter(pk__in=players, banned=False).values_list("pk", "name")
