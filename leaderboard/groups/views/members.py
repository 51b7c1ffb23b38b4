"""A group's members, and what can be done about one."""

from datetime import date
from typing import NamedTuple

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import days
from game.club.models import club_of
from game.players.middleware import VisitorRequest
from game.queries.batches import padded
from game.refusals import BadRequest
from leaderboard.groups import club, organising, queries
from leaderboard.groups.forms import MemberNameForm
from leaderboard.groups.views import access, joining
from leaderboard.http import form_page, paged, posted
from leaderboard.models import Applicant, Membership

Role = Membership.Role
MEMBERS_PER_PAGE = 25
APPLICANTS_LISTED = 50


class MemberRow(NamedTuple):
    player_id: int
    name: str
    role: Role
    joined: date
    is_own: bool
    # The asker outranks them.
    is_under: bool


@require_safe
@never_cache
def everybody(request: VisitorRequest, key: str) -> HttpResponse:
    asker = access.member(request, key)
    group = asker.group
    owner, names = None if group.is_club else group.owner(), group.member_names()
    own_role, zone = asker.role_under(owner), days.zone()
    # Those who run the group come first. Only they and one page of the others are read whole.
    leading = {asker.player_id, *(pk for (pk,) in queries.leading(group.pk))}
    order = sorted(names, key=lambda pk: (pk not in leading, names[pk].casefold()))
    paging = paged(request, order, MEMBERS_PER_PAGE)
    rows = []
    for member in map(queries.MEMBER.read, queries.members_among(group.pk, *padded(paging["rows"]))):
        pk, role, joined = member.player_id, member.role_under(owner), member.joined_at.astimezone(zone).date()
        rows.append(MemberRow(pk, names[pk], role, joined, is_own=member == asker, is_under=own_role < role))
    organises = own_role != Role.MEMBER
    context = paging | {
        "group": group,
        "own_role": own_role,
        "is_alone": len(names) == 1,
        "rows": sorted(rows, key=lambda row: (row.role, not row.is_own, row.name.casefold())),
        "applicants": Applicant.objects.order_by("asked_at")[:APPLICANTS_LISTED] if organises and group.is_club else [],
        "removals": group.removals.order_by("-id") if organises and not paging["next_page"] else [],
    }
    return render(request, "groups/members.html", context)


@form_page
@never_cache
def one(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    """One's own name in the group, or someone whom the asker is over."""
    asker = access.member(request, key)
    member = organising.find_member(asker.group, player_id)
    if member != asker:
        organising.check_outranks(asker, member)
    name = asker.group.member_names().get(player_id, member.player.name)
    form = MemberNameForm(posted(request), initial={"name": name})
    if form.is_valid():
        try:
            organising.rename_member(asker, player_id, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
        else:
            messages.success(request, _("The name is saved."))
            return redirect("group-members", key)
    context = {
        "group": asker.group,
        "member": member,
        "name": name,
        "form": form,
        "is_own": member == asker,
        "can_appoint": asker.acting_role() == Role.OWNER,
        "organises": member.acting_role() != Role.MEMBER,
    }
    return render(request, "groups/member.html", context)


@require_POST
def appoint(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    asker = access.member(request, key)
    organises = {"organiser": True, "member": False}.get(request.POST.get("role", ""))
    if organises is None:
        raise BadRequest
    organising.appoint(asker, player_id, organises)
    messages.success(request, _("They are now an organiser.") if organises else _("They are no longer an organiser."))
    return redirect("group-members", key)


@require_POST
def remove(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    asker = access.organiser(request, key)
    if player_id == asker.player_id:
        return joining.leave(request, key)
    if asker.group.is_club:
        organising.remove(asker, player_id)
        text = _("The member is put out.")
        messages.success(request, f"{text} {club.LINKS_RENEWED}" if club_of(request).invitation_only else text)
        return redirect("group-members", key)
    for_good = _is_ticked(request, "for_good")
    organising.remove(asker, player_id, for_good=for_good)
    text = _("The member is removed for good.") if for_good else _("The member is removed.")
    if _is_ticked(request, "renew"):
        organising.renew_invitation(asker)
        text += " " + _("The group has a new link. The old one no longer works.")
    messages.success(request, text)
    return redirect(asker.group)


@require_POST
def readmit(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    asker = access.member(request, key)
    organising.readmit(asker, player_id)
    text = _("They are a member now.") if asker.group.is_club else _("They can join again with the group's link.")
    messages.success(request, text)
    return redirect("group-members", key)


@require_POST
def decide(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    asker = access.organiser(request, key)
    approves = {"approve": True, "decline": False}.get(request.POST.get("decision", ""))
    if approves is None:
        raise BadRequest
    organising.decide(asker, player_id, approves=approves)
    messages.success(request, _("They are a member now.") if approves else _("The request is declined."))
    return redirect("group-members", key)


def _is_ticked(request: VisitorRequest, box: str) -> bool:
    return request.POST.get(box, "").lower() not in ("", "0", "false", "off")
