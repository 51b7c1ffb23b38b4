"""Who is in which group: making, joining and leaving one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils.translation import gettext_lazy as _

from game import days
from game.club.models import Club, new_invitation
from game.models import Player
from game.queries.locks import locked_player
from game.realtime.bus import publish_on_commit
from game.refusals import Illegal, NotFound
from leaderboard import limits, queries
from leaderboard.groups import queries as group_queries
from leaderboard.models import Applicant, Group, Membership, PastMembership
from leaderboard.ranking import recording

INVITATION_GONE = _("This invitation no longer works. Ask a member for the new link.")
NO_SUCH_GROUP = _("This group does not exist, or you are not in it. Ask a member for its link.")
# Of the bus: someone may have lost their access to a closed site.
ADMISSION_TOPIC = "admission"


class NotAMember(NotFound):
    message, template = NO_SUCH_GROUP, "groups/stranger.html"


def club_group() -> Group | None:
    """None on a site that nobody has set up or closed."""
    return next(iter(group_queries.club_group()), None)


def groups_of(player: Player | None) -> list[Group]:
    """The club comes first."""
    return queries.groups_of(player.pk) if player else []


def friend_ids(player_id: int) -> set[int]:
    """The other players in all of this player's groups."""
    fellows = Membership.objects.filter(group__memberships__player=player_id).values_list("player", flat=True)
    return set(fellows) - {player_id}


def memberships_of(player: Player | None) -> list[Membership]:
    return [*map(group_queries.MEMBER.read, group_queries.memberships_of(player.pk))] if player else []


def with_key(own: list[Membership], key: str) -> Membership:
    """Raises NotFound for someone else's group too."""
    for member in own:
        if member.group.key == key.strip().lower():
            return member
    raise NotAMember


def own_group(player: Player | None, key: str) -> Group:
    return with_key(memberships_of(player), key).group


def members_of(group: Group) -> QuerySet[Membership]:
    """In the order of joining."""
    return group.memberships.select_related("player__user").order_by("id")


def organisers() -> QuerySet[Membership]:
    """Of any group: all whose `acting_role` is more than a member's."""
    owner = Membership.objects.filter(group=OuterRef("group")).order_by("player__banned", "role", "id").values("pk")
    return Membership.objects.filter(
        Q(role__lt=Membership.Role.MEMBER, player__banned=False)
        | Q(group__is_club=True, player__user__is_superuser=True)
        | Q(group__is_club=False, pk=Subquery(owner[:1]))
    )


@transaction.atomic
def create(player: Player, name: str, own_name: str = "") -> Group:
    group = Group.objects.create(name=name)
    join(player, group, own_name)
    group.memberships.update(role=Membership.Role.OWNER)
    return group


def join(player: Player, group: Group, name: str = "") -> None:
    """With no `name`, the player goes by their own. A member who joins again stays as they are."""
    with changing_members(group, player.pk) as stored:
        if stored.invitation != group.invitation:
            raise NotFound(INVITATION_GONE)
        if not stored.memberships.filter(player=player).exists():
            check_admission(player, stored)
            Membership.objects.create(group=stored, player=player, name=name)
            if stored.is_club:
                Applicant.objects.filter(player=player).delete()
            recording.announce([days.today()])


def check_admission(player: Player | None, group: Group) -> None:
    """Raises Illegal if the invitation does not let this visitor in."""
    if player and group.removals.filter(player=player).exists():
        raise Illegal(_("You were removed from this group. Only an organiser can let you back in."))
    if group.closed:
        raise Illegal(_("This group is closed to new members. Ask an organiser to open it."))
    if player and not group.is_club and player.memberships.count() >= limits.GROUPS_PER_PLAYER:
        raise Illegal(_("You can be in %(most)d groups at most. Leave one first.") % {"most": limits.GROUPS_PER_PLAYER})
    most = limits.MEMBERS_PER_CLUB if group.is_club else limits.MEMBERS_PER_GROUP
    if group.memberships.count() >= most:
        raise Illegal(_("This group is full: it has %(most)d members.") % {"most": most})


def leave(player: Player, group: Group) -> None:
    with changing_members(group, player.pk):
        for member in group.memberships.filter(player=player):
            end(member)


def end(member: Membership) -> None:
    """The group is locked. The days that ended during the membership keep their member."""
    if member.backdated or days.day_of(member.joined_at) < days.today():
        kept = {field: getattr(member, field) for field in ("group_id", "player_id", "name", "joined_at", "backdated")}
        PastMembership.objects.create(**kept)
    if member.group.is_club:
        recheck_sockets()
    member.delete()


def recheck_sockets() -> str:
    """Has every worker close the sockets of those who may no longer be on the site. Gives the club's new stamp."""
    stamp = new_invitation()
    Club.objects.update(members_stamp=stamp)
    publish_on_commit(ADMISSION_TOPIC, {})
    return stamp


def locked(group: Group) -> Group:
    """The group as stored now. Every change to it, its members or its seasons takes this lock. Raises NotFound."""
    for stored in Group.objects.select_for_update().filter(pk=group.pk):
        return stored
    raise NotFound(NO_SUCH_GROUP)


@contextmanager
def changing_members(group: Group, player_id: int) -> Iterator[Group]:
    """A transaction in which a player may come or go."""
    with transaction.atomic():
        locked_player(player_id)
        yield locked(group)


def delete_if_empty(instance: Membership, **_: Any) -> None:
    # The lock makes two last members who leave together take turns, so that the second sees an empty group.
    for group in Group.objects.select_for_update().filter(pk=instance.group_id):
        if not (group.is_club or group.memberships.exists()):
            group.delete()
    recording.announce([days.today()])
