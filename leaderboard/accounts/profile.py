"""The profile page, and what a player can do from it."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game.models import Player
from game.players.middleware import VisitorRequest, become_new_guest
from game.players.visitor import Visitor
from game.refusals import BadRequest
from leaderboard import limits, names, streaks
from leaderboard.accounts import addresses, imposed_names, own_data
from leaderboard.accounts.forms import ConfirmForm, EmailForm
from leaderboard.groups import club, organising
from leaderboard.groups.membership import memberships_of
from leaderboard.http import form_page, posted
from leaderboard.medals import medals_of
from leaderboard.statistics.overview import statistics
from leaderboard.views.selection import own_groups


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}))
    in_groups = forms.BooleanField(label=gettext_lazy("Use it in my groups too"), required=False, initial=True)


@form_page
@never_cache
def profile(request: VisitorRequest) -> HttpResponse:
    visitor = request.visitor
    form = NameForm(posted(request), initial={"name": visitor.name})
    groups = own_groups(request)
    if not groups:
        del form.fields["in_groups"]
    if form.is_valid():
        former = visitor.name
        try:
            _rename(visitor, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
        else:
            messages.success(request, _("Your name is now %(name)s.") % {"name": visitor.name})
            if form.cleaned_data.get("in_groups") and visitor.name != former:
                _rename_in_groups(request)
            return redirect("profile")
    medals = medals_of(visitor.player)
    figures = statistics(visitor.player, streaks.zone_of(request), medals)
    context = {"form": form, "groups": groups, "statistics": figures, "medals": medals}
    context["signs_on"] = club.signs_on(visitor.player)
    context["awaits_confirmation"] = addresses.awaits_confirmation(visitor.user)
    return render(request, "leaderboard/profile.html", context | {"why_fixed": imposed_names.why_fixed(visitor.player)})


@require_POST
def choose_name(request: VisitorRequest) -> JsonResponse:
    try:
        _rename(request.visitor, request.POST.get("name", ""))
    except ValidationError as error:
        raise BadRequest(error.messages[0]) from None
    return JsonResponse({"name": request.visitor.name})


@require_POST
def choose_privacy(request: VisitorRequest) -> HttpResponse:
    private = {"true": True, "false": False}.get(request.POST.get("private", ""))
    if private is None:
        raise BadRequest
    Player.objects.filter(pk=request.visitor.ensure_player().pk).update(private=private)
    messages.success(request, _("Your page is now private.") if private else _("Anyone can now see your page."))
    return redirect("profile")


@form_page
@login_required
def change_email(request: VisitorRequest) -> HttpResponse:
    user = request.visitor.user
    form = EmailForm(user, posted(request), initial={"email": user and user.email})
    if user and form.is_valid():
        form.save()
        messages.success(request, _("Your email address is saved."))
        addresses.ask_to_confirm(request, user)
        return redirect("profile")
    return render(request, "account/email.html", {"form": form})


@require_safe
@never_cache
def download(request: VisitorRequest) -> StreamingHttpResponse:
    player = request.visitor.player
    if player:
        limits.EXPORTS_PER_PLAYER.spend(player.pk, _("You have downloaded your data often. Try again in an hour."))
    return StreamingHttpResponse(
        own_data.export(request.visitor),
        content_type="application/json",
        headers={"Content-Disposition": 'attachment; filename="canfield-daily.json"'},
    )


@form_page
@never_cache
def delete(request: VisitorRequest) -> HttpResponse:
    user = request.visitor.user
    has_password = user is not None and user.has_usable_password()
    if user and not has_password and not request.user.is_authenticated:  # This device was added by a code.
        return redirect_to_login(request.path)
    form = ConfirmForm(user if has_password else None, posted(request))
    if form.is_valid():
        request.deleted_player = request.visitor.player.pk if request.visitor.player else 0
        own_data.erase(request.visitor)
        become_new_guest(request)
        auth.logout(request)
        messages.success(request, _("Your data is deleted."))
        return redirect("profile")
    return render(request, "leaderboard/delete.html", {"form": form})


def _rename(visitor: Visitor, typed: str) -> None:
    if typed == visitor.name:
        return
    name = names.free_name(typed, visitor.user.pk if visitor.user else None)
    imposed_names.check_change(visitor.player, name)
    player = visitor.ensure_player()
    too_often = _("You have changed your name often. Try again in an hour.")
    limits.RENAMES_PER_PLAYER.spend(player.pk, too_often)
    limits.RENAMES_PER_ADDRESS.spend(visitor.address, too_often)
    names.rename(player, name)


def _rename_in_groups(request: VisitorRequest) -> None:
    """Where a member has no name of their own, the player's shows already."""
    for member in memberships_of(request.visitor.player):
        try:
            if member.name:
                organising.rename_member(member, member.player_id, member.player.name)
        except ValidationError as error:
            text = _("In %(group)s you stay %(name)s.") % {"group": member.group.name, "name": member.name}
            messages.info(request, f"{text} {error.messages[0]}")
