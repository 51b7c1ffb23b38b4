"""Confirming an account's email address, with allauth's links. Only a confirmed one gets password resets."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from allauth.account import views as allauth
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.db.models import Exists, OuterRef
from django.db.models.expressions import Combinable
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from game.news.sources import Item, StandingSource
from game.players.middleware import VisitorRequest
from game.realtime.bus import publish_on_commit
from game.refusals import Refusal
from leaderboard import limits
from leaderboard.http import form_page

TOO_MANY_MAILS = _("Several mails have been asked for already. Try again in an hour.")

_IS_CONFIRMED = Exists(EmailAddress.objects.filter(user=OuterRef("pk"), email__iexact=OuterRef("email"), verified=True))


def is_confirmed(user: User) -> bool:
    return User.objects.filter(_IS_CONFIRMED, pk=user.pk).exists()


def awaits_confirmation(user: User | None) -> bool:
    return bool(settings.CANFIELD_SENDS_MAIL and user and user.email and not is_confirmed(user))


def ask_to_confirm(request: VisitorRequest, user: User) -> None:
    """Mails the link if one is due, and tells the player how that went. The address stays saved either way."""
    if not awaits_confirmation(user):
        return
    email = user.email.lower()
    address, _is_new = EmailAddress.objects.get_or_create(user=user, email=email)
    try:
        limits.CONFIRMATIONS_PER_USER.spend(user.pk, TOO_MANY_MAILS)
        limits.CONFIRMATIONS_PER_ADDRESS.spend(request.visitor.address, TOO_MANY_MAILS)
        limits.CONFIRMATIONS_PER_MAILBOX.spend(email, TOO_MANY_MAILS)
        address.send_confirmation(request)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        messages.info(
            request, _("A link is on its way to %(email)s. Open it to confirm the address.") % {"email": email}
        )


@require_POST
def send_link(request: VisitorRequest) -> HttpResponse:
    if user := request.visitor.user:
        ask_to_confirm(request, user)
    return redirect("profile")


class _Confirm(allauth.ConfirmEmailView):  # type: ignore[misc]
    def get_object(self, queryset: object = None) -> Any:
        """Only for the account itself, since the link for a mistyped address goes to a stranger."""
        confirmation = super().get_object()
        if confirmation.email_address.user_id != self.request.user.pk:
            raise Http404
        return confirmation

    def post(self, *args: Any, **kwargs: Any) -> Any:
        try:
            response = super().post(*args, **kwargs)
        except Http404:
            return self.get(*args, **kwargs)
        if player := self.request.visitor.player:
            publish_on_commit(Unconfirmed.topic, {"players": [player.pk]})
        return response


confirm = form_page(never_cache(login_required(_Confirm.as_view())))


class Unconfirmed(StandingSource):
    """Asks each account once. The profile goes on asking."""

    kind = "confirm-email"
    topic = "email-confirmed"

    def may_have(self, player: OuterRef, now: datetime) -> Combinable:
        return Exists(User.objects.filter(~_IS_CONFIRMED, player=player))

    def standing(self, player_ids: Collection[int]) -> list[Item]:
        if not settings.CANFIELD_SENDS_MAIL:
            return []
        users = User.objects.filter(~_IS_CONFIRMED, player__in=player_ids).exclude(email="")
        text = _("Confirm your email address, in case you forget your password")
        return [
            Item(player_id, "address", joined_at, text, {}, reverse("profile"), _("Confirm"))
            for player_id, joined_at in users.values_list("player", "date_joined")
        ]
