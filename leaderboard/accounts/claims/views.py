"""The pages of whoever claims to be a member, and of those who decide on it."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from game.addresses import invitation_link
from game.players.devices import label_of
from game.players.middleware import VisitorRequest
from game.refusals import NotFound
from leaderboard import limits
from leaderboard.accounts.claims import settling
from leaderboard.accounts.devices.views import NumberForm
from leaderboard.groups import membership, organising
from leaderboard.groups.claims import rules
from leaderboard.groups.views import access
from leaderboard.http import form_page, posted
from leaderboard.widgets import LongSelect


class OtherGuestForm(forms.Form):
    other = forms.TypedChoiceField(label=gettext_lazy("The same person is also here as"), coerce=int, widget=LongSelect)

    def __init__(self, request: VisitorRequest, guests: dict[int, str]) -> None:
        super().__init__(None if "link" in request.POST else posted(request))
        by_name = sorted(guests.items(), key=lambda guest: guest[1].casefold())
        self.fields["other"].choices = [("", "…"), *by_name]  # type: ignore[attr-defined]


@form_page
@never_cache
def wait(request: VisitorRequest) -> HttpResponse:
    claim = rules.fresh().filter(browser=request.visitor.browser).select_related("group").order_by("pk").last()
    if claim and claim.settled:
        return render(request, "groups/claims/done.html", {"claim": claim})
    if claim and request.method == "POST":
        rules.drop(claim)
        return redirect("/")
    return render(request, "groups/claims/wait.html", {"claim": claim})


@form_page
@never_cache
def decide(request: VisitorRequest, id: int) -> HttpResponse:
    decider = request.visitor.player
    claim = rules.fresh().filter(pk=id, claimant__isnull=False).select_related("player", "claimant", "group").first()
    if claim is None or decider is None:
        raise NotFound(rules.GONE)
    is_own = decider == claim.player
    if not (is_own or membership.organisers().filter(player=decider, group=claim.group_id).exists()):
        raise NotFound(rules.GONE)
    if "decline" in request.POST:
        rules.drop(claim)
        messages.success(request, _("The request is declined."))
        return redirect("/")
    form = NumberForm(claim.number, request)
    form.fields["number"].label = _("The number that the new device shows")
    form.fields["number"].error_messages["wrong"] = _("That is not the number. If you cannot get it, decline.")
    if form.is_valid():
        settling.confirm(claim, decider)
        messages.success(request, _("Done: the new device plays as %(name)s.") % {"name": claim.name})
        return redirect("/")
    objection = rules.objection(claim.player, claim.claimant, voucher=None if is_own else decider)
    context = {"claim": claim, "form": form, "is_own": is_own, "objection": objection}
    return render(request, "groups/claims/decide.html", context)


@form_page
@never_cache
def personal_link(request: VisitorRequest, secret: str) -> HttpResponse:
    """It takes a tap, since a chat program opens the link too."""
    visitor = request.visitor
    limits.CODE_TRIES_PER_ADDRESS.spend(visitor.address)
    claim = rules.fresh().filter(secret=secret.lower()).select_related("player", "sender", "group").first()
    if claim is None:
        raise NotFound(rules.LINK_GONE)
    if claim.player == visitor.player:
        return redirect("/")
    if request.method == "POST":
        settling.use_link(claim, visitor, label_of(request))
        return redirect("await-claim")
    objection = rules.objection(claim.player, visitor.player, voucher=claim.sender)
    return render(request, "groups/claims/link.html", {"claim": claim, "objection": objection})


@form_page
@never_cache
def help_member(request: VisitorRequest, key: str, player_id: int) -> HttpResponse:
    """Where an organiser makes a personal link, or joins two guests."""
    organiser = access.organiser(request, key)
    group = organiser.group
    player, shown = organising.find_member(group, player_id).player, group.member_names()
    name = shown[player_id]
    guests = group.memberships.filter(player__user=None).exclude(player__in=[player_id, organiser.player_id])
    others = {pk: shown[pk] for pk in guests.values_list("player", flat=True) if pk in shown}
    form = OtherGuestForm(request, others)
    if "link" in request.POST:
        rules.make_link(organiser, player, name)
        return redirect(request.path)
    if form.is_valid():
        settling.join_guests(organiser, player, name, form.cleaned_data["other"])
        messages.success(request, _("The two are one player now."))
        return redirect("group-members", key)
    unused = rules.fresh().filter(player=player, group=group, sender=organiser.player).first()
    context = {
        "group": group,
        "name": name,
        "form": form if others else None,
        "objection": rules.objection(player, voucher=organiser.player),
        "link": unused and invitation_link(request, reverse("personal-link", args=[unused.secret])),
    }
    return render(request, "groups/claims/help.html", context)
