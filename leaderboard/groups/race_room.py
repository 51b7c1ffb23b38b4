"""A group's race room. It has one at a time, so that members who each ask for a race end up together."""

from django.db import transaction

from game import days, modes
from game.modes import OpenRoom, Rooms
from game.players.visitor import Visitor
from leaderboard.groups import membership, queries
from leaderboard.models import Group, Membership
from leaderboard.ranking import recording


def find(group: Group) -> OpenRoom | None:
    return next((_rooms().find(key) for (key,) in queries.room_of(group.pk)), None)


def find_or_open(member: Membership, visitor: Visitor) -> OpenRoom | None:
    """None if the member was removed meanwhile."""
    if room := find(member.group):
        return room
    key = _rooms().open(visitor)
    with transaction.atomic():
        group = membership.locked(member.group)
        if find(group) is None:
            group.memberships.update(room="")
            group.memberships.filter(pk=member.pk).update(room=key)
            recording.announce([days.today()])
        return find(group)


def _rooms() -> Rooms:
    return next(mode.rooms for mode in modes.installed.values() if mode.rooms)
