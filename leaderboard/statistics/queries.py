"""The queries behind a player's statistics."""

from datetime import date
from typing import Any

from django.db.models import (
    BigIntegerField,
    BooleanField,
    Count,
    DateField,
    DateTimeField,
    Exists,
    Func,
    Max,
    Min,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Sum,
    TextField,
    Value,
)
from django.db.models.functions import Cast

from game import modes
from game.models import Player, Run
from game.queries.prepared import prepared
from leaderboard.models import PlayedDay, Result, StoredFigure
from leaderboard.statistics.totals import PlayedTry

# Keeps a change in one sum from undoing a change in the other.
STATE_FACTOR = 1009


@prepared
def played_days(player_id: int, first: date, last: date) -> QuerySet[PlayedDay]:
    return PlayedDay.objects.filter(player=player_id, day__gte=first, day__lte=last)


@prepared
def hidden_runs(player_id: int, *, kinds: tuple[str, ...]) -> QuerySet[Any, tuple[Any, ...]]:
    dailies = _hidden_results(player_id).values_list("run")
    of_modes = (modes.installed[kind].hidden_runs(player_id) for kind in kinds)
    return dailies.union(*(runs for runs in of_modes if runs is not None), all=True)


def _hidden_results(player_id: int) -> QuerySet[Result]:
    """The query starts from the site's few such results."""
    results = Result.objects.exclude(status=Result.Status.ACCEPTED).filter(status=Result.Status.HIDDEN)
    return results.filter(Exists(Run.objects.filter(player=player_id, pk=OuterRef("run"))))


@prepared
def moments_before(player_id: int, day: date) -> QuerySet[Any, tuple[Any, ...]]:
    played, wins = _moments(player_id, Q(day__lt=day), Q(day__lt=day))
    return played.union(wins, all=True)


@prepared
def moments_from(player_id: int, day: date, key: str, *deals: str, kind: str) -> QuerySet[Any, tuple[Any, ...]]:
    """`deals` name the days from that one on, so that an index finds their wins.

    One more row has no moment. Its id is a sum that changes with the days before, and its last column is the value of
    the stored figure. Without such a figure, the days before come too.
    """
    total = Func("pk", template="COALESCE(SUM(%(expressions)s), 0)", output_field=BigIntegerField())
    before = PlayedDay.objects.filter(player=player_id, day__lt=day), _hidden_results(player_id).filter(day__lt=day)
    played, hidden = (Subquery(rows.values_list(total)) for rows in before)
    nothing = (Cast(Value(None), field) for field in (DateTimeField(), DateField(), DateField(), BooleanField()))
    stored, player = StoredFigure.objects.filter(kind=kind, key=key), Player.objects.filter(pk=player_id)
    head = player.values_list(*nothing, played * STATE_FACTOR + hidden, Subquery(stored.values("value")))
    unless_stored = Subquery(player.filter(~Exists(stored)).values("pk"))
    earlier = _moments(unless_stored, Q(day__lt=day), Q(day__lt=day))
    return head.union(*earlier, *_moments(player_id, Q(day__gte=day), Q(run__deal__in=deals)), all=True)


def _moments(player_id: int | Subquery, of_days: Q, of_wins: Q) -> list[QuerySet[Any, tuple[Any, ...]]]:
    """Of played days, and of wins in time: the moment, the day, the own day, whether it is a win, and the id."""
    played = PlayedDay.objects.filter(of_days, player=player_id)
    wins = Result.objects.filter(of_wins, run__player=player_id).exclude(status=Result.Status.HIDDEN)
    return [
        rows.values_list(moment, "day", "own_day", Value(is_win), "pk", Value(None, TextField()))
        for rows, moment, is_win in ((played, "began_at", False), (wins, "run__won_at", True))
    ]


@prepared
def dailies_tried(player_id: int, *deals: str) -> QuerySet[Run, tuple[Any, ...]]:
    """For each: the best time, the best that was in time, and the most cards home."""
    runs = Run.objects.filter(player=player_id, deal__in=deals, seq__gt=0).exclude(result__status=Result.Status.HIDDEN)
    won, in_time = Q(won_at__isnull=False), Q(result__isnull=False)
    return runs.values_list("deal").annotate(
        best=Min("elapsed_ms", filter=won), own=Min("elapsed_ms", filter=in_time), home=Max("most_home")
    )


@prepared
def wins_of(player_id: int, *deals: str) -> QuerySet[Run, tuple[str, int | None]]:
    return Run.objects.filter(player=player_id, deal__in=deals, won_at__isnull=False).values_list("deal", "result")


def _played(player_id: int) -> QuerySet[Run]:
    return Run.objects.filter(player=player_id, first_move_at__isnull=False)


@prepared
def states_up_to(player_id: int, last_id: int) -> QuerySet[Run, tuple[Any, ...]]:
    sums = Count("id"), Count("won_at"), Count("hinted_at"), Sum("id"), Sum("seq"), Sum("elapsed_ms")
    state = {f"state_{number}": total for number, total in enumerate(sums)}
    return _played(player_id).filter(pk__lte=last_id).values("player").annotate(**state).values_list(*state)


@prepared
def tries_after(player_id: int, last_id: int) -> QuerySet[Run, tuple[Any, ...]]:
    """Before a try's fields comes whether its game has a try up to that id."""
    earlier = _played(player_id).filter(pk__lte=last_id, deal=OuterRef("deal"), rules=OuterRef("rules"))
    return _played(player_id).filter(pk__gt=last_id).order_by("pk").values_list(Exists(earlier), *PlayedTry._fields)
