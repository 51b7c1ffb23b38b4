"""What a group's pages ask every time."""

from typing import Any

from django.db.models import Q, QuerySet

from game.queries.joined import Joined
from game.queries.prepared import ROW_COUNT, prepared
from leaderboard.models import Applicant, Group, Membership

MEMBER = Joined(Membership, "group", "player", "player__user")


@prepared
def memberships_of(player_id: int) -> QuerySet[Membership, tuple[Any, ...]]:
    return Membership.objects.filter(player=player_id).values_list(*MEMBER.columns)


@prepared
def members_among(group_id: int, *players: int) -> QuerySet[Membership, tuple[Any, ...]]:
    return Membership.objects.filter(group=group_id, player__id__in=players).values_list(*MEMBER.columns)


@prepared
def leading(group_id: int) -> QuerySet[Membership, tuple[int]]:
    """The players who have a role, or are operators."""
    leading = ~Q(role=Membership.Role.MEMBER) | Q(player__user__is_superuser=True)
    return Membership.objects.filter(leading, group=group_id).values_list("player")


@prepared
def room_of(group_id: int) -> QuerySet[Membership, tuple[str]]:
    return Membership.objects.filter(group=group_id, player__banned=False).exclude(room="").values_list("room")[:1]


@prepared
def applicant_count() -> QuerySet[Applicant, tuple[int]]:
    return Applicant.objects.values_list(ROW_COUNT)


@prepared
def latest_fellows(player_id: int, *, count: int) -> QuerySet[Membership, tuple[int, int, str, str]]:
    fellows = Membership.objects.filter(group__memberships__player=player_id, player__banned=False)
    latest = fellows.exclude(player=player_id).order_by("-player__seen_at")
    return latest.values_list("id", "player", "name", "player__name")[:count]


@prepared
def a_shared_group(player_id: int, other_id: int) -> QuerySet[Membership, tuple[int]]:
    """None if the other is banned."""
    of_other = Membership.objects.filter(player=other_id, player__banned=False)
    return of_other.filter(group__memberships__player=player_id).values_list("group")[:1]


@prepared
def club_group() -> QuerySet[Group]:
    return Group.objects.filter(is_club=True)
