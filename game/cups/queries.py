"""What a player's page asks of cups, and what opening a round does: all of a live cup's entrants do so at once."""

from typing import Any

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from game import groups
from game.cups.models import Cup, CupEntry, Play, Round
from game.queries.joined import Joined
from game.queries.prepared import prepared

MOST_LISTED = 20
MOST_CHAMPIONS = 100
CUP, ENTRY = Joined(Cup), Joined(CupEntry, "cup", "player")
HEAT_FIELDS = ("lasted_ms", "time_limit_ms", "starts_at", "start_boot", "start_uptime_ms")


@prepared
def play_in(deal: str, player_id: int) -> QuerySet[Play, tuple[Any, ...]]:
    plays = Play.objects.filter(round__deal=deal, player=player_id)
    return plays.values_list("gave_up", "time_ms", *(f"heat__{field}" for field in HEAT_FIELDS))


@prepared
def round_of(deal: str) -> QuerySet[Round, tuple[str, bool]]:
    return Round.objects.filter(deal=deal).values_list("deck", "ended")


@prepared
def cups_won(player_id: int, viewer_id: int | None) -> QuerySet[Cup, tuple[Any, ...]]:
    won = Cup.objects.filter(pk__in=CupEntry.objects.filter(player=player_id, champion=True).values("cup"))
    played = CupEntry.objects.filter(player=viewer_id).values("cup")
    may_open = Q(pk__in=played) | Q(group_id__in=groups.directory.ids_of(viewer_id))
    can_open = Exists(Cup.objects.filter(may_open, pk=OuterRef("pk")))
    cups = won.filter(Q(group_id=None) | may_open).annotate(entrants=Count("entries__rank"), can_open=can_open)
    return cups.order_by("-starts_at").values_list("key", "name", "starts_at", "entrants", "can_open")[:MOST_CHAMPIONS]


@prepared
def coming(player_id: int, group_id: int | None, *, of_group: bool) -> QuerySet[Cup, tuple[Any, ...]]:
    """After a cup's fields comes whether the player has entered it, and whether they have sat down."""
    entries = CupEntry.objects.filter(player=player_id)
    entered, entered_last = (Exists(entries.filter(removed=False, cup=OuterRef(field))) for field in ("pk", "follows"))
    has_sat = Exists(Play.objects.filter(round__cup=OuterRef("pk"), player=player_id))
    cups = Cup.objects.filter(due_at__isnull=False).annotate(entered=entered, has_sat=has_sat)
    in_group = Q(group_id__in=groups.directory.ids_of(player_id))
    whose = Q(group_id=group_id) if of_group else Q(entered=True) | Q(organiser=player_id) | in_group | entered_last
    listed = cups.filter(whose, ~Exists(entries.filter(removed=True, cup=OuterRef("pk")))).order_by("starts_at")
    return listed.values_list(*CUP.columns, "entered", "has_sat")[:MOST_LISTED]


@prepared
def champions_of(group_id: int) -> QuerySet[CupEntry, tuple[Any, ...]]:
    entries = CupEntry.objects.filter(cup__group_id=group_id, champion=True).order_by("-cup__starts_at", "pk")
    return entries.values_list(*ENTRY.columns)[:MOST_CHAMPIONS]
