"""Making, joining and leaving a group."""

from contextlib import suppress

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.models import Player
from game.players.middleware import VisitorRequest
from game.refusals import NotFound
from leaderboard import limits, names
from leaderboard.groups import membership, seasons
from leaderboard.groups.forms import JoinForm, NewGroupForm
from leaderboard.groups.views import access
from leaderboard.http import form_page, posted
from leaderboard.models import Group


@form_page
@never_cache
def groups(request: VisitorRequest) -> HttpResponse:
    form = NewGroupForm(request.visitor, posted(request))
    if form.is_valid():
        player = request.visitor.ensure_player()
        too_many = _("You have made several groups already. Try again in an hour.")
        limits.NEW_GROUPS_PER_PLAYER.spend(player.pk, too_many)
        limits.NEW_GROUPS_PER_ADDRESS.spend(request.visitor.address, too_many)
        group = membership.create(player, form.cleaned_data["name"], form.chosen_name)
        _use_name_everywhere(request, player, form)
        return redirect(group)
    context = {"form": form, "groups": membership.groups_of(request.visitor.player)}
    return render(request, "groups/list.html", context)


@form_page
@never_cache
def join(request: VisitorRequest, invitation: str) -> HttpResponse:
    group = Group.objects.filter(invitation=invitation.lower()).first()
    if group is None:
        raise NotFound(membership.INVITATION_GONE)
    if group not in membership.groups_of(request.visitor.player):
        membership.check_admission(request.visitor.player, group)
        form = JoinForm(request.visitor, posted(request), group)
        if not form.is_valid():
            context = {"group": group, "members": group.memberships.count(), "season": seasons.coming_or_on(group)}
            return render(request, "groups/join.html", context | {"form": form})
        _join(request, group, form)
    return redirect(group)


@require_POST
def leave(request: VisitorRequest, key: str) -> HttpResponse:
    member = access.member(request, key)
    membership.leave(member.player, member.group)
    messages.success(request, _("You have left %(group)s.") % {"group": member.group.name})
    return redirect("groups")


def _join(request: VisitorRequest, group: Group, form: JoinForm) -> None:
    player = request.visitor.ensure_player()
    limits.JOINS_PER_PLAYER.spend(player.pk)
    membership.join(player, group, form.chosen_name)
    _use_name_everywhere(request, player, form)
    shown = group.member_names().get(player.pk)
    if shown and shown != form.chosen_name:
        text = _("Someone here has your name already, so you are shown as %(name)s. Add an initial under Members.")
        messages.info(request, text % {"name": shown})


def _use_name_everywhere(request: VisitorRequest, player: Player, form: JoinForm) -> None:
    """Only a made-up name is replaced, which happens once, so this needs no rate of its own."""
    if not form.cleaned_data.get("everywhere"):
        return
    with suppress(ValidationError):
        names.rename(player, names.free_name(form.chosen_name))
        return
    text = _("An account has that name, so outside this group you stay %(name)s. You can change that in your profile.")
    messages.info(request, text % {"name": player.name})
