"""Optional accounts, mail, and the pace check. docs/hosting.md describes the variables."""

from contextlib import suppress
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from canfield_site.settings import environment
from canfield_site.settings.service_urls import with_escaped_credentials


def _mail_server() -> dict[str, Any]:
    url = environment.text("EMAIL_URL")
    if not url:
        return {}
    with suppress(ValueError):
        url = with_escaped_credentials(url)
        parts = urlsplit(url)
        usual_port = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}.get(parts.scheme)
        if usual_port and parts.hostname and not (parts.path.strip("/") or "#" in url):
            server: dict[str, Any] = environ.Env.email_url_config(url)
            return server | {"EMAIL_PORT": parts.port or usual_port}
    # The value is not repeated, since it may hold a password.
    raise ImproperlyConfigured(
        "EMAIL_URL is not a mail server's address. Write smtp+tls://user:password@host:587, or unset it."
    )


def _sender() -> str:
    sender = environment.text("CANFIELD_MAIL_FROM")
    if sender and "@" not in parseaddr(sender)[1]:
        raise ImproperlyConfigured(f"CANFIELD_MAIL_FROM is {sender!r}. Set it to an address such as play@example.org.")
    return sender or f"Canfield Daily <canfield@{urlsplit(environment.public_url()).hostname or 'localhost'}>"


CANFIELD_PACE_MS = environment.whole_number("CANFIELD_PACE_MS", default=250)

_mail = _mail_server()
CANFIELD_SENDS_MAIL = bool(_mail)
EMAIL_HOST = _mail.get("EMAIL_HOST", "")
EMAIL_PORT = _mail.get("EMAIL_PORT", 0)
EMAIL_HOST_USER = _mail.get("EMAIL_HOST_USER") or ""
EMAIL_HOST_PASSWORD = _mail.get("EMAIL_HOST_PASSWORD") or ""
EMAIL_USE_TLS = _mail.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _mail.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _sender()

ACCOUNT_APPS = ["allauth", "allauth.account"]
ACCOUNT_MIDDLEWARE = [
    "allauth.account.middleware.AccountMiddleware",
    "leaderboard.accounts.signing_in.SignInFollowUp",
]

AUTHENTICATION_BACKENDS = ["leaderboard.accounts.backend.NameBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{validator}"}
    for validator in ("MinimumLengthValidator", "CommonPasswordValidator", "UserAttributeSimilarityValidator")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = ACCOUNT_LOGOUT_REDIRECT_URL = ACCOUNT_PASSWORD_CHANGE_REDIRECT_URL = "profile"

ACCOUNT_ADAPTER = "leaderboard.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "leaderboard.accounts.forms.SignInForm",
    "signup": "leaderboard.accounts.forms.SignUpForm",
    "change_password": "leaderboard.accounts.forms.ChangePasswordForm",
    "reset_password": "leaderboard.accounts.forms.ForgottenPasswordForm",
    "reset_password_from_key": "leaderboard.accounts.forms.NewPasswordForm",
}
ACCOUNT_LOGIN_METHODS = {"username"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address is only for reset links. Were it unique, signing up would tell who else plays here.
ACCOUNT_UNIQUE_EMAIL = False
# allauth would fail a sign-up whose mail cannot be sent, so leaderboard.accounts.addresses sends its link instead.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "leaderboard.accounts.reset_tokens.ResetTokens"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# allauth counts in Django's cache, which workers do not share; leaderboard.limits counts instead.
ACCOUNT_RATE_LIMITS = False
