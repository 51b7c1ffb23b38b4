"""allauth's views, where they need more than a form and a template."""

from typing import Any

from allauth.account import views as allauth
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from game.players.middleware import VisitorRequest
from game.players.names import is_made_up
from leaderboard import limits, names
from leaderboard.accounts.forms import SignUpForm

TOO_MANY_SIGN_UPS = _("There have been too many sign-ups from here. Try again in an hour.")


class SignUp(allauth.SignupView):  # type: ignore[misc]
    request: VisitorRequest

    def get_initial(self) -> dict[str, Any]:
        """Offers a name that the guest chose, but not a generated one."""
        visitor = self.request.visitor
        return {} if is_made_up(visitor.name, visitor.browser) else {"username": visitor.name}

    def post(self, request: VisitorRequest, *args: Any, **kwargs: Any) -> Any:
        limits.SIGN_UPS_PER_BROWSER.spend(request.visitor.browser, TOO_MANY_SIGN_UPS)
        limits.SIGN_UPS_PER_ADDRESS.spend(request.visitor.address, TOO_MANY_SIGN_UPS)
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except (IntegrityError, ValidationError):
            if hasattr(self, "user"):
                raise
            # Someone else took the name after the form was checked.
            form.add_error("username", names.TAKEN)
            return self.form_invalid(form)


def forgotten_password(request: VisitorRequest) -> HttpResponse:
    if not settings.CANFIELD_SENDS_MAIL:
        return render(request, "account/password_reset_without_mail.html")
    response: HttpResponse = allauth.password_reset(request)
    return response
