"""What the pages that are opened most ask, mostly about one player. The boards' queries are in `ranking`."""

from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery

from game import modes
from game.dailies.targets import GRADE_NAMES
from game.models import DailyDeal, Player, Run
from game.queries.prepared import prepared
from leaderboard import limits
from leaderboard.models import BoardName, Claim, ClosedPeriod, Entry, Group, ImposedName, Membership, StoredFigure

TRIES_READ = 50


class ShownRun(NamedTuple):
    """The names are the fields of a Run."""

    pk: int
    kind: str
    deal: str
    started_at: datetime
    won_at: datetime | None
    elapsed_ms: int


@prepared
def stored_figure(kind: str, key: str) -> QuerySet[StoredFigure]:
    return StoredFigure.objects.filter(kind=kind, key=key)


@prepared
def groups_of(player_id: int) -> QuerySet[Group]:
    return Group.objects.filter(memberships__player=player_id).order_by("-is_club", "memberships__id")


@prepared
def last_imposed(player_id: int) -> QuerySet[ImposedName, tuple[datetime]]:
    return ImposedName.objects.filter(player=player_id).order_by("-pk").values_list("at")[:1]


@prepared
def latest_tries(player_id: int, deal: str, begun_before: datetime) -> QuerySet[Run, tuple[int, int]]:
    runs = Run.objects.filter(player=player_id, deal=deal, started_at__lt=begun_before, most_home__gt=1)
    return runs.order_by("-id").values_list("most_home", "reserve_left")[:TRIES_READ]


@prepared
def times_to_beat(player_id: int, first: date, last: date, *, count: int) -> QuerySet[Entry, tuple[Any, ...]]:
    entries = Entry.objects.filter(player=player_id, board=BoardName.BEST, day__gte=first, day__lte=last)
    deal = DailyDeal.objects.filter(day=OuterRef("day"), grade__in=GRADE_NAMES)
    of_deal = (Subquery(deal.values(column)) for column in ("usual_actions", "solution"))
    return entries.order_by("-day").values_list("day", "time_ms", *of_deal)[:count]


@prepared
def scores_of_both(player_id: int, viewer_id: int, *, count: int) -> QuerySet[Entry, tuple[Any, ...]]:
    best = Entry.objects.filter(board=BoardName.BEST)
    latest_days = best.filter(player=player_id).order_by("-day").values("day")[:count]
    of_both = best.filter(Q(player=player_id) | Q(player=viewer_id), day__in=latest_days)
    return of_both.values_list("day", "player", "time_ms", "moves", "result")


@prepared
def periods_won(player_id: int, viewer_id: int | None, *, is_own: bool, most: int | None) -> QuerySet[Any, Any]:
    can_open = Q(group=None) | Q(Exists(Membership.objects.filter(group=OuterRef("group"), player=viewer_id)))
    won = ClosedPeriod.objects.filter(winners=player_id, board=BoardName.FIRST, season=None).annotate(can_open=can_open)
    shown = won if is_own else won.filter(can_open=True)
    in_order = shown.order_by("-last_day", "-first_day", F("group").asc(nulls_first=True))
    return in_order.values_list("name", "group__key", "group__name", "can_open")[:most]


@prepared
def signs_of_waiting(
    player_id: int, now: datetime, claims_since: datetime, *, kinds: tuple[str, ...]
) -> QuerySet[Player, tuple[Any, ...]]:
    """Whether anything may wait in each of these modes, and then whether a claim may."""
    own = Q(player=player_id) | Q(settled=False, group__memberships__player=player_id)
    return Player.objects.filter(pk=player_id).values_list(
        *(modes.installed[kind].may_have_waiting(player_id, now) for kind in kinds),
        Exists(Claim.objects.filter(own, made_at__gt=claims_since)),
    )


@prepared
def shown_runs(
    player_id: int, viewer_id: int | None, todays_deal: str, now: datetime, *, kind: str, is_private: bool
) -> QuerySet[Run, tuple[Any, ...]]:
    """The latest whose results the viewer can see. Of a private player: today's deal, and those that both played."""
    ids: Any = modes.installed[kind].shown_runs(player_id, now)
    if ids is None:
        ids = Entry.objects.filter(player=player_id).order_by("-day").values_list("result__run")
        # A day has two boards. Of a private player, older days may be the only ones that the viewer met.
        ids = ids if is_private else ids[: 2 * limits.REPORTABLE_RESULTS]
    runs = Run.objects.filter(pk__in=ids).order_by("-started_at", "-pk")
    if is_private:
        runs = runs.filter(Q(deal=todays_deal) | Q(deal__in=Run.objects.filter(player=viewer_id).values("deal")))
    return runs.values_list(*ShownRun._fields)[: limits.REPORTABLE_RESULTS]
