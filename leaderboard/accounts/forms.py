"""allauth's forms in the game's words, with the game's limits, and the profile page's own."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.models import EmailAddress
from django import forms
from django.contrib.auth.hashers import make_password
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game.players.middleware import VisitorRequest
from leaderboard import limits
from leaderboard.accounts import addresses
from leaderboard.accounts.backend import TOO_MANY_TRIES
from leaderboard.accounts.merging import adopt_guest

NAME = _("Name")
EMAIL = _("Email (optional)")
EMAIL_HELP = _("Used only to reset a forgotten password.")
PASSWORD_HELP = _("At least 8 characters.")


class PlainLabels(forms.Form):
    """Takes `wording`, a label and a help text for each field, in place of allauth's and their placeholders."""

    wording: dict[str, tuple[Any, Any]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, (label, help_text) in self.wording.items():
            field = self.fields[name]
            field.label, field.help_text = label, help_text
            field.widget.attrs.pop("placeholder", None)


class SignInForm(PlainLabels, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": (NAME, ""), "password": (_("Password"), "")}


class SignUpForm(PlainLabels, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": (NAME, _("Shown on the leaderboard. You sign in with it.")),
        "password1": (_("Password"), PASSWORD_HELP),
        "password2": (_("Password again"), ""),
        "email": (EMAIL, EMAIL_HELP),
    }

    def save(self, request: VisitorRequest) -> User:
        # Hashing is slow on purpose, and on SQLite every move waits for a transaction.
        hashed = make_password(self.cleaned_data.pop("password1"))
        with transaction.atomic():
            user: User = super().save(request)
            user.password = hashed
            user.save(update_fields=["password"])
            adopt_guest(user, request.visitor.browser, signs_up=True)
        return user


NEW_PASSWORD = {"password1": (_("New password"), PASSWORD_HELP), "password2": (_("New password again"), "")}


class ChangePasswordForm(PlainLabels, allauth.ChangePasswordForm):  # type: ignore[misc]
    wording = {"oldpassword": (_("Current password"), ""), **NEW_PASSWORD}

    def clean_oldpassword(self) -> str:
        limits.PASSWORD_CHECKS_PER_USER.spend(self.user.pk, TOO_MANY_TRIES)
        password: str = super().clean_oldpassword()
        return password


class NewPasswordForm(PlainLabels, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    wording = NEW_PASSWORD


class ForgottenPasswordForm(PlainLabels, allauth.ResetPasswordForm):  # type: ignore[misc]
    wording = {"email": (_("Email"), "")}

    def save(self, request: VisitorRequest, **kwargs: Any) -> str:
        limits.RESET_MAILS_PER_ADDRESS.spend(request.visitor.address, addresses.TOO_MANY_MAILS)
        limits.RESET_MAILS_PER_MAILBOX.spend(self.cleaned_data["email"].lower(), addresses.TOO_MANY_MAILS)
        typed = self.cleaned_data["email"].lower()
        self.users: list[User] = [
            user for user in self.users if user.email.lower() == typed and addresses.is_confirmed(user)
        ]
        email: str = super().save(request, **kwargs)
        return email


class ConfirmForm(forms.Form):
    """Asks an account for its password before something that cannot be undone. A guest has none."""

    password = forms.CharField(
        label=_("Your password"), strip=False, widget=forms.PasswordInput({"autocomplete": "current-password"})
    )

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user is None:
            del self.fields["password"]

    def clean_password(self) -> None:
        assert self.user
        limits.PASSWORD_CHECKS_PER_USER.spend(self.user.pk, TOO_MANY_TRIES)
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError(_("That is not your password."))


class EmailForm(ConfirmForm):
    email = forms.EmailField(label=EMAIL, help_text=EMAIL_HELP, required=False, max_length=254)

    field_order = ["email", "password"]

    @transaction.atomic
    def save(self) -> None:
        assert self.user
        self.user.email = self.cleaned_data["email"].lower()
        # A confirmation, and any link that asks for one, goes with allauth's record of the address.
        EmailAddress.objects.filter(user=self.user).exclude(email=self.user.email).delete()
        self.user.save(update_fields=["email"])
