"""Groups and names as the game sees them. This module is what `game.groups.Groups` describes."""

from collections.abc import Collection, Iterable
from datetime import date, timedelta

from game import days
from game.models import Player
from leaderboard import names
from leaderboard.groups import membership, queries
from leaderboard.models import Group, Membership, Season
from leaderboard.standings.table import PointsTable

# For so long after its last day, a season is offered for a cup of its top players.
FINAL_WITHIN = timedelta(days=60)


def is_fellow_member(player: Player, other_id: int) -> bool:
    return bool(queries.a_shared_group(player.pk, other_id))


def club_id() -> int | None:
    club = membership.club_group()
    return club.pk if club else None


def fit_name(typed: str) -> str:
    return names.group_name(typed)


def groups_of(player: Player) -> dict[int, str]:
    return {group.pk: group.name for group in membership.groups_of(player)}


def ids_of(player_id: int | None) -> Iterable[int]:
    return Membership.objects.filter(player=player_id).values_list("group", flat=True)


def seasons_of(group_ids: Collection[int]) -> list[tuple[int, int, str]]:
    seasons = Season.objects.filter(group__in=group_ids, last_day__gte=days.today() - FINAL_WITHIN)
    return [(season.group_id, season.pk, season.title) for season in seasons.order_by("-first_day")]


def season_on(group_id: int, day: date) -> int | None:
    seasons = Season.objects.filter(group=group_id, first_day__lte=day)
    return seasons.order_by("first_day").values_list("pk", flat=True).last()


def describe(group_id: int, season_id: int | None) -> tuple[str, str]:
    for season in Season.objects.filter(pk=season_id).select_related("group") if season_id else ():
        return season.group.name, season.title
    return str(Group.objects.filter(pk=group_id).first() or ""), ""


def member_names(group_id: int) -> dict[int, str]:
    group = Group.objects.filter(pk=group_id).first()
    return dict(group.remember_roster().member_names()) if group else {}


def top_of(season_id: int, rank: int) -> set[int] | None:
    for season in Season.objects.filter(pk=season_id).select_related("group"):
        season.group.remember_roster()
        table = PointsTable.of_season(season)
        return {row.player_id for row in table.rows(0, table.total) if row.rank <= rank}
    return None


def organises(player: Player, group_id: int) -> bool:
    members = player.memberships.filter(group=group_id).select_related("group")
    return any(member.acting_role() != Membership.Role.MEMBER for member in members)
