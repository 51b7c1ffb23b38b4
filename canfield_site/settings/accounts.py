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
    return sender or f"canfield@{urlsplit(environment.public_url()).hostname or 'localhost'}"


def _sign_on() -> tuple[str, str, str]:
    """The issuer, the client's id and its secret. All are empty on a site without single sign-on."""
    given = {name: environment.text(f"CANFIELD_OIDC_{name}") for name in ("URL", "CLIENT_ID", "SECRET")}
    if not any(given.values()):
        return "", "", ""
    if missing := [f"CANFIELD_OIDC_{name}" for name, value in given.items() if not value]:
        raise ImproperlyConfigured(
            f"Single sign-on lacks {' and '.join(missing)}. Copy what your provider shows, or unset the others too."
        )
    issuer = given["URL"].partition("/.well-known/")[0].rstrip("/")
    origin = urlsplit(environment.origin_of(issuer) or "")
    is_private = origin.scheme == "https" or origin.hostname in ("localhost", "127.0.0.1", "::1")
    # allauth has 200 characters for it.
    if not is_private or len(issuer) > 200 or {"?", "#", "@", " "} & {*issuer}:
        raise ImproperlyConfigured(
            f"CANFIELD_OIDC_URL is {issuer!r}. Set it to your provider's issuer, such as https://id.example.org."
        )
    return issuer, given["CLIENT_ID"], given["SECRET"]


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

# Every site has the tables of single sign-on, so that any backup opens anywhere.
ACCOUNT_APPS = ["allauth", "allauth.account", "allauth.socialaccount"]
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

CANFIELD_OIDC_URL, CANFIELD_OIDC_CLIENT_ID, CANFIELD_OIDC_SECRET = _sign_on()
if CANFIELD_OIDC_URL:
    ACCOUNT_APPS.append("allauth.socialaccount.providers.openid_connect")
    SOCIALACCOUNT_ADAPTER = "leaderboard.accounts.sso.adapter.SignOnAdapter"
    SOCIALACCOUNT_FORMS = {"signup": "leaderboard.accounts.sso.adapter.SignOnNameForm"}
    _client = {
        # Stored with each subject, so that another provider's subjects open none of these accounts.
        "provider_id": CANFIELD_OIDC_URL,
        "client_id": CANFIELD_OIDC_CLIENT_ID,
        "secret": CANFIELD_OIDC_SECRET,
        "settings": {"server_url": CANFIELD_OIDC_URL, "scope": ["openid", "profile"], "oauth_pkce_enabled": True},
    }
    SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [_client]}}
