"""A group's members, and what can be done about one."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.players.middleware import VisitorRequest
from game.refusals import BadRequest
from leaderboard.groups import membership, organising
from leaderboard.groups.forms import MemberNameForm
from leaderboard.groups.views import access, joining
from leaderboard.http import form_page, posted
from leaderboard.models import Membership

Role = Membership.Role


@require_safe
@never_cache
def everybody(request: VisitorRequest, key: str) -> HttpResponse:
    asker = access.member(request, key)
    group = asker.group
    owner, names, own_role = group.owner(), group.member_names(), asker.acting_role()
    rows = [
        (member.role_under(owner), names[member.player_id], member)
        for member in membership.members_of(group)
        if member.player_id in names
    ]
    context = {
        "group": group,
        "asker": asker,
        "own_role": own_role,
        "rows": sorted(rows, key=lambda row: (row[0], row[1].casefold())),
        "removals": group.removals.order_by("-id") if own_role != Role.MEMBER else [],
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
    organising.readmit(access.member(request, key), player_id)
    messages.success(request, _("They can join again with the group's link."))
    return redirect("group-members", key)


def _is_ticked(request: VisitorRequest, box: str) -> bool:
    return request.POST.get(box, "").lower() not in ("", "0", "false", "off")
