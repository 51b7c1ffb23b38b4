"""A player's part in groups, when they sign in or download their data."""

from typing import Any

from django.db.models import Q

from game.models import Player
from leaderboard.models import Contestant, Group, Membership, Removal


def merge(guest: Player, account: Player, **_: Any) -> None:
    theirs = Q(pk__in=guest.memberships.values("group")) | Q(pk__in=guest.removals.values("group"))
    for group in Group.objects.select_for_update().filter(theirs).order_by("pk"):
        _merge_memberships(group, guest, account)
        _merge_removals(group, guest, account)
    played = Contestant.objects.filter(player=account).values("season")
    guest.seasons_played.exclude(season__in=played).update(player=account)


def _merge_memberships(group: Group, guest: Player, account: Player) -> None:
    """The older one stays, with the higher role."""
    both = list(group.memberships.filter(player__in=[guest, account]).order_by("id"))
    if not both:
        return
    older, newer = both[0], both[-1]
    older.player, older.role = account, min(older.role, newer.role)
    older.name, older.room = older.name or newer.name, older.room or newer.room
    if newer != older:
        newer.delete()
    older.save()


def _merge_removals(group: Group, guest: Player, account: Player) -> None:
    """Who was removed under either name is out, unless they run the group and so could let themselves in."""
    removals = Removal.objects.filter(group=group, player__in=[guest, account])
    first = removals.order_by("id").first()
    if first is None:
        return
    member = group.memberships.filter(player=account).first()
    if member and member.acting_role() != Membership.Role.MEMBER:
        removals.delete()
        return
    removals.exclude(pk=first.pk).delete()
    removals.update(player=account)
    if member:
        member.delete()


def export(player: Player, **_: Any) -> dict[str, Any]:
    return {
        "groups": [
            {
                "name": member.group.name,
                "joined_at": member.joined_at,
                "your_name": member.name or None,
                "role": member.acting_role().name.lower(),
            }
            for member in player.memberships.select_related("group").order_by("id")
        ],
        "seasons": [
            {
                "group": part.season.group.name,
                "first_day": part.season.first_day,
                "last_day": part.season.last_day,
                "your_name": part.name or None,
            }
            for part in player.seasons_played.select_related("season__group").order_by("id")
        ],
        "removed_from_groups": [
            {"name": removal.group.name, "removed_at": removal.removed_at, "your_name": removal.name}
            for removal in player.removals.select_related("group").order_by("id")
        ],
    }
