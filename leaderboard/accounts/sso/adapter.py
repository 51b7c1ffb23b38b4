"""Whose account a sign-on opens. Only the issuer and its subject say so, and never a name or an email address."""

import logging
from contextlib import suppress
from typing import Any

from allauth.socialaccount import forms as allauth
from allauth.socialaccount.adapter import DefaultSocialAccountAdapter
from allauth.socialaccount.providers.base import AuthError, AuthProcess
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from game.club.models import club_of
from game.players.middleware import VisitorRequest
from game.refusals import BadRequest, Forbidden, Illegal
from leaderboard import limits, names
from leaderboard.accounts import imposed_names
from leaderboard.accounts.forms import NAME, PlainLabels
from leaderboard.accounts.merging import adopt_guest
from leaderboard.accounts.signing import TOO_MANY_SIGN_UPS
from leaderboard.groups import club
from leaderboard.groups.views.joining import remembered_invitation
from leaderboard.models import Applicant

logger = logging.getLogger(__name__)


def _check_may_sign_on(request: VisitorRequest) -> None:
    """Raises Forbidden for a newcomer whose account would get them nowhere."""
    site, player = club_of(request), request.visitor.player
    if not site.invitation_only or club.is_admitted(player):
        return
    if player and club.is_shut_out(player):
        raise Forbidden(club.SHUT_OUT)
    if not (site.admits_by_sign_on or remembered_invitation(request) or Applicant.objects.filter(player=player)):
        raise Forbidden(club.NOT_INVITED)


def _fit(request: VisitorRequest, typed: str) -> str:
    name = names.free_name(typed)
    imposed_names.check_change(request.visitor.player, name)
    return name


class SignOnNameForm(PlainLabels, allauth.SignupForm):  # type: ignore[misc]
    wording = {"username": (NAME, _("Shown on the leaderboard."))}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["email"]


class SignOnAdapter(DefaultSocialAccountAdapter):  # type: ignore[misc]
    def populate_user(self, request: VisitorRequest, sociallogin: Any, data: dict[str, Any]) -> Any:
        """Keeps nothing but a name. One that the guest has chosen goes before the provider's."""
        sociallogin.email_addresses, sociallogin.account.extra_data = [], {}
        visitor = request.visitor
        offered = data.get("name") or data.get("first_name") or ""
        sociallogin.user.username = str(offered)[:150] if visitor.has_made_up_name or visitor.user else visitor.name
        return sociallogin.user

    def pre_social_login(self, request: VisitorRequest, sociallogin: Any) -> None:
        if sociallogin.state.get("process") == AuthProcess.CONNECT:
            if sociallogin.is_existing and sociallogin.user != request.user:
                raise Illegal(_("That sign-on opens another account here. Delete that one first, or keep using it."))
        elif sociallogin.is_existing and not sociallogin.user.is_active:
            raise Forbidden(_("This account has been switched off."))

    def is_open_for_signup(self, request: VisitorRequest, sociallogin: Any) -> bool:
        _check_may_sign_on(request)
        return True

    def is_auto_signup_allowed(self, request: VisitorRequest, sociallogin: Any) -> bool:
        with suppress(ValidationError):
            sociallogin.user.username = _fit(request, sociallogin.user.username)
            return True
        return False

    def save_user(self, request: VisitorRequest, sociallogin: Any, form: SignOnNameForm | None = None) -> User:
        limits.SIGN_UPS_PER_ADDRESS.spend(request.visitor.address, TOO_MANY_SIGN_UPS)
        user: User = sociallogin.user
        try:
            user.username = _fit(request, form.cleaned_data["username"] if form else user.username)
            with transaction.atomic():
                sociallogin.save(request)
                adopt_guest(user, request.visitor.browser, signs_up=True)
        except ValidationError as error:
            raise Illegal(error.messages[0]) from None
        except IntegrityError:
            raise Illegal(names.TAKEN) from None
        return user

    def get_connect_redirect_url(self, request: VisitorRequest, socialaccount: Any) -> str:
        return reverse("profile")

    def on_authentication_error(
        self, request: VisitorRequest, provider: Any, error: Any = None, exception: Any = None, **context: Any
    ) -> None:
        if exception or (error != AuthError.CANCELLED and "error" in request.GET):
            logger.warning("Single sign-on failed; run `canfield doctor`: %.300r", exception or request.GET["error"])
        raise BadRequest(_("Single sign-on did not finish, and nothing has changed. Go back and try again."))
