"""The pages of private groups."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Player
from game.players.middleware import VisitorRequest
from game.refusals import NotFound
from leaderboard import limits, names
from leaderboard.groups import membership
from leaderboard.http import form_page, posted, site_url
from leaderboard.models import Group


class GroupForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name of the group"), widget=forms.TextInput({"autocomplete": "off", "dir": "auto"})
    )

    def clean_name(self) -> str:
        return names.group_name(self.cleaned_data["name"])


@form_page
@never_cache
def groups(request: VisitorRequest) -> HttpResponse:
    form = GroupForm(posted(request))
    if form.is_valid():
        player = request.visitor.ensure_player()
        too_many = _("You have made several groups already. Try again in an hour.")
        limits.NEW_GROUPS_PER_PLAYER.spend(player.pk, too_many)
        limits.NEW_GROUPS_PER_ADDRESS.spend(request.visitor.address, too_many)
        return redirect(membership.create(player, form.cleaned_data["name"]))
    context = {"form": form, "groups": membership.groups_of(request.visitor.player)}
    return render(request, "leaderboard/groups.html", context)


@require_safe
@never_cache
def group_page(request: VisitorRequest, key: str) -> HttpResponse:
    player, group = _own(request, key)
    members = [member.player for member in membership.members_of(group)]
    context = {
        "group": group,
        "members": members,
        "is_owner": members[:1] == [player],
        "link": site_url(request, reverse("join-group", args=[group.invitation])),
    }
    return render(request, "leaderboard/group.html", context)


@form_page
@never_cache
def join(request: VisitorRequest, invitation: str) -> HttpResponse:
    group = Group.objects.filter(invitation=invitation.lower()).first()
    if group is None:
        raise NotFound(membership.INVITATION_GONE)
    if request.method == "POST":
        player = request.visitor.ensure_player()
        limits.JOINS_PER_PLAYER.spend(player.pk)
        membership.join(player, group)
    elif group not in membership.groups_of(request.visitor.player):
        return render(request, "leaderboard/join.html", {"group": group, "members": group.memberships.count()})
    return redirect(f"{reverse('leaderboard')}?group={group.key}")


@require_POST
def leave(request: VisitorRequest, key: str) -> HttpResponse:
    player, group = _own(request, key)
    membership.leave(player, group)
    messages.success(request, _("You have left %(group)s.") % {"group": group.name})
    return redirect("groups")


@require_POST
def remove(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    player, group = _own(request, key)
    membership.remove(player, group, player_id)
    messages.success(request, _("The member is removed. Renew the link if they should not come back."))
    return redirect("groups") if player_id == player.pk else redirect(group)


@require_POST
def renew(request: VisitorRequest, key: str) -> HttpResponse:
    player, group = _own(request, key)
    membership.renew_invitation(player, group)
    messages.success(request, _("The group has a new link. The old one no longer works."))
    return redirect(group)


def _own(request: VisitorRequest, key: str) -> tuple[Player, Group]:
    group = membership.own_group(request.visitor.player, key)
    return request.visitor.ensure_player(), group
