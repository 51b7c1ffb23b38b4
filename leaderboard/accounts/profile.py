"""The profile page, and what a player can do from it."""

from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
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
from leaderboard.groups.membership import groups_of
from leaderboard.http import form_page, posted
from leaderboard.statistics.overview import statistics


class NameForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"), widget=forms.TextInput({"autocomplete": "off", "dir": "auto"}))


@form_page
@never_cache
def profile(request: VisitorRequest) -> HttpResponse:
    visitor = request.visitor
    form = NameForm(posted(request), initial={"name": visitor.name})
    if form.is_valid():
        try:
            _rename(visitor, form.cleaned_data["name"])
        except ValidationError as error:
            form.add_error("name", error)
        else:
            messages.success(request, _("Your name is now %(name)s.") % {"name": visitor.name})
            return redirect("profile")
    figures = statistics(visitor.player, streaks.zone_of(request))
    context = {"form": form, "groups": groups_of(visitor.player), "statistics": figures}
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
    form = ConfirmForm(request.visitor.user, posted(request))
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
