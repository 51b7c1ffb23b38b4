"""Making, joining and leaving groups."""

from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game import days
from game.models import Player
from game.queries.locks import locked_player
from game.refusals import Illegal, NotFound
from leaderboard import limits
from leaderboard.models import Group, Membership
from leaderboard.models.groups import new_invitation
from leaderboard.ranking import recording

INVITATION_GONE = _("This invitation no longer works. Ask a member for the new link.")


def groups_of(player: Player | None) -> list[Group]:
    return list(Group.objects.filter(memberships__player=player).order_by("memberships__id")) if player else []


def friend_ids(player_id: int) -> set[int]:
    """The other players in all of this player's groups."""
    fellows = Membership.objects.filter(group__memberships__player=player_id).values_list("player", flat=True)
    return set(fellows) - {player_id}


def own_group(player: Player | None, key: str) -> Group:
    """Raises NotFound for someone else's group too."""
    for group in groups_of(player):
        if group.key == key.strip().lower():
            return group
    raise NotFound(_("This group does not exist, or you are not in it. Ask a member for its link."))


def members_of(group: Group) -> QuerySet[Membership]:
    """The owner comes first."""
    return group.memberships.select_related("player").order_by("id")


@transaction.atomic
def create(player: Player, name: str) -> Group:
    group = Group.objects.create(name=name)
    join(player, group)
    return group


@transaction.atomic
def join(player: Player, group: Group) -> None:
    locked_player(player.pk)
    if not Group.objects.select_for_update().filter(pk=group.pk, invitation=group.invitation):
        raise NotFound(INVITATION_GONE)
    if group.memberships.filter(player=player).exists():
        return
    if player.memberships.count() >= limits.GROUPS_PER_PLAYER:
        raise Illegal(_("You can be in %(most)d groups at most. Leave one first.") % {"most": limits.GROUPS_PER_PLAYER})
    if group.memberships.count() >= limits.MEMBERS_PER_GROUP:
        raise Illegal(_("This group is full: it has %(most)d members.") % {"most": limits.MEMBERS_PER_GROUP})
    Membership.objects.create(group=group, player=player)
    recording.announce([days.today()])


def leave(player: Player, group: Group) -> None:
    group.memberships.filter(player=player).delete()


def remove(owner: Player, group: Group, player_id: int) -> None:
    _check_owner(owner, group)
    group.memberships.filter(player=player_id).delete()


def renew_invitation(owner: Player, group: Group) -> None:
    _check_owner(owner, group)
    Group.objects.filter(pk=group.pk).update(invitation=new_invitation())


def _check_owner(player: Player, group: Group) -> None:
    if members_of(group).values_list("player", flat=True).first() != player.pk:
        raise Illegal(_("Only the group's owner can do that."))


def close_if_empty(instance: Membership, **_: Any) -> None:
    # The lock makes two last members who leave together take turns, so that the second sees an empty group.
    for group in Group.objects.select_for_update().filter(pk=instance.group_id):
        if not group.memberships.exists():
            group.delete()
    recording.announce([days.today()])


def keep_older_memberships(guest: Player, account: Player, **_: Any) -> None:
    of_account = {membership.group_id: membership for membership in account.memberships.all()}
    for membership in guest.memberships.all():
        twin = of_account.get(membership.group_id)
        if twin and twin.pk < membership.pk:
            continue
        if twin:
            twin.delete()
        membership.player = account
        membership.save(update_fields=["player"])
