"""What the puzzles' page asks every time."""

from datetime import date

from django.db.models import QuerySet

from game.puzzles.models import Puzzle, Standing
from game.queries.prepared import prepared


@prepared
def standing_of(player_id: int) -> QuerySet[Standing]:
    return Standing.objects.filter(player=player_id)


@prepared
def key_of_day(day: date) -> QuerySet[Puzzle, tuple[str]]:
    return Puzzle.objects.filter(day=day).values_list("key")


@prepared
def longest_streak(*player_ids: int, of_all: bool) -> QuerySet[Standing, tuple[int]]:
    standings = Standing.objects.filter(player__banned=False).order_by("-longest_streak")
    return (standings if of_all else standings.filter(player__id__in=player_ids)).values_list("longest_streak")[:1]
