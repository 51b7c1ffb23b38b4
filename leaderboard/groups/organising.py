"""What a group's owner and organisers can do to it and its members. Each can safely run twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from game import days
from game.club.models import Club
from game.queries.locks import locked_player
from game.refusals import Illegal, NotFound
from leaderboard import limits, names
from leaderboard.groups import applicants, club, membership
from leaderboard.models import Applicant, Contestant, Group, Membership, Removal
from leaderboard.models.groups import new_invitation
from leaderboard.ranking import recording

Role = Membership.Role


def check_organiser(member: Membership) -> None:
    if member.acting_role() == Role.MEMBER:
        raise Illegal(_("Only the group's organisers can do that."))


@contextmanager
def as_organiser(member: Membership) -> Iterator[Group]:
    """A transaction that holds the group, for someone who runs it by then."""
    with transaction.atomic():
        group = membership.locked(member.group)
        check_organiser(_as_stored(member))
        yield group
        recording.announce([days.today()])


def check_outranks(asker: Membership, member: Membership) -> None:
    """The owner is over everyone else, and an organiser over plain members."""
    asker = _as_stored(asker)
    check_organiser(asker)
    if asker.acting_role() >= member.acting_role():
        raise Illegal(_("Only the group's owner can do that."))


def describe(organiser: Membership, name: str, note: str, closed: bool) -> None:
    with as_organiser(organiser) as group:
        Group.objects.filter(pk=group.pk).update(name=name, note=note, closed=closed)


def put_up_notice(organiser: Membership, notice: str) -> None:
    """The club's, which the whole site sees."""
    with as_organiser(organiser):
        Club.objects.update_or_create(id=1, defaults={"notice": notice})


def renew_invitation(organiser: Membership) -> None:
    with as_organiser(organiser) as group:
        Group.objects.filter(pk=group.pk).update(invitation=new_invitation())


def appoint(owner: Membership, player_id: int, organises: bool) -> None:
    with as_organiser(owner) as group:
        if _as_stored(owner).acting_role() != Role.OWNER:
            raise Illegal(_("Only the group's owner can do that."))
        member = find_member(group, player_id)
        if member != owner:
            # An owner by seniority alone would be outranked by the first organiser.
            if not group.is_club:
                make_owner(group, owner.player_id)
            group.memberships.filter(pk=member.pk).update(role=Role.ORGANISER if organises else Role.MEMBER)


@transaction.atomic
def make_owner(group: Group, player_id: int) -> None:
    """The owner so far stays an organiser."""
    members = membership.locked(group).memberships
    members.filter(role=Role.OWNER).update(role=Role.ORGANISER)
    members.filter(player=player_id).update(role=Role.OWNER)


@transaction.atomic
def rename_member(asker: Membership, player_id: int, name: str) -> None:
    """Members may also rename themselves. Raises ValidationError if the name is another member's, or barred."""
    group = membership.locked(asker.group)
    member = find_member(group, player_id)
    if member != asker:
        check_outranks(asker, member)
    others = dict(group.member_names())
    if others.pop(player_id) == name:
        return
    names.check_not_barred(name, member.player, group)
    if names.name_key(name) in map(names.name_key, others.values()):
        raise ValidationError(_("Someone in this group has that name already. Add an initial or a surname."))
    group.memberships.filter(pk=member.pk).update(name=name)
    group.past_memberships.filter(player=player_id).update(name=name)
    Contestant.objects.filter(period__group=group, player=player_id).update(name=name)
    recording.announce([days.today()])


def decide(organiser: Membership, player_id: int, *, approves: bool) -> None:
    """On someone who waits to join the club. One who is turned down can ask again."""
    check_organiser(organiser)
    waiting = Applicant.objects.filter(player=player_id)
    if organiser.group.is_club and waiting.exists():
        with membership.changing_members(organiser.group, player_id) as group:
            if approves and (applicant := waiting.first()):
                membership.join(applicant.player, group, applicant.name)
            waiting.delete()
            applicants.announce()


@transaction.atomic
def remove(organiser: Membership, player_id: int, *, for_good: bool = False) -> None:
    """From the club it is always for good."""
    check_organiser(organiser)
    if not organiser.group.memberships.filter(player=player_id).exists():
        return
    if organiser.group.is_club:
        locked_player(player_id)  # Before the groups, which this locks in their order.
        club.renew_invitations()
    with membership.changing_members(organiser.group, player_id) as group:
        for member in group.memberships.filter(player=player_id):
            check_outranks(organiser, member)
            if for_good or group.is_club:
                _keep_out(group, player_id)
            membership.end(member)
            # They know the way to its race room.
            group.memberships.update(room="")


def readmit(organiser: Membership, player_id: int) -> None:
    """The invitation works for them again. The club takes them back at once, since it has a new link by now."""
    check_organiser(organiser)
    for removal in organiser.group.removals.filter(player=player_id):
        with membership.changing_members(organiser.group, player_id) as group:
            check_organiser(_as_stored(organiser))
            removal.delete()
            if group.is_club:
                membership.join(removal.player, group, removal.name)


def find_member(group: Group, player_id: int) -> Membership:
    for member in membership.members_of(group).filter(player=player_id):
        return member
    raise NotFound(_("That player is not in this group."))


def _keep_out(group: Group, player_id: int) -> None:
    if group.removals.count() >= limits.REMOVALS_PER_GROUP:
        message = _("A group can keep out %(most)d players at most. Close it instead.")
        raise Illegal(message % {"most": limits.REMOVALS_PER_GROUP})
    Removal.objects.update_or_create(
        group=group, player_id=player_id, defaults={"name": group.member_names()[player_id]}
    )


def _as_stored(member: Membership) -> Membership:
    for stored in member.group.memberships.filter(pk=member.pk):
        return stored
    raise NotFound(membership.NO_SUCH_GROUP)
