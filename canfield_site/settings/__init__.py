"""Django's settings. Operators set environment variables instead: see docs/hosting.md."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from canfield_site.settings import environment
from canfield_site.settings.accounts import *  # noqa: F403
from canfield_site.settings.accounts import ACCOUNT_APPS, ACCOUNT_MIDDLEWARE
from canfield_site.settings.logs import logging_config

SITE_DIR = Path(__file__).resolve().parent.parent
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("CANFIELD_DEBUG", default=False)

CANFIELD_LIMITS = environment.switch("CANFIELD_LIMITS", default=True)
CANFIELD_DUEL_STOCK = environment.whole_number("CANFIELD_DUEL_STOCK", default=600)
CANFIELD_PUBLIC_URL = environment.public_url()
CANFIELD_TRUSTED_PROXIES = environment.trusted_proxies()
CANFIELD_METRICS_TOKEN = environment.text("CANFIELD_METRICS_TOKEN")
CANFIELD_CHAT_URL = environment.chat_url()
CANFIELD_OUTBOUND_HOSTS = environment.outbound_hosts()
CANFIELD_BACKUP_DIR = environment.backup_dir(DATA_DIR)

INSTALLED_APPS = [
    "canfield_site",
    "leaderboard.live",
    "leaderboard",
    "game.chat",
    "game.club",
    "game.coach",
    "game.cups",
    "game.duels",
    "game.news",
    "game.outbox",
    "game.push",
    "game.puzzles",
    "game.races",
    "game.replays",
    "game.pages",
    "game",
    *ACCOUNT_APPS,
    "channels",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "canfield_site.http.bad_input.BadInputMiddleware",
    "canfield_site.http.cookies.FormerCookiesMiddleware",
    "canfield_site.http.repeats.RepeatedFormMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "game.club.language.ClubLocaleMiddleware",
    "game.club.zones.middleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "game.players.middleware.VisitorMiddleware",
    "canfield_site.http.errors.RefusalMiddleware",
    *ACCOUNT_MIDDLEWARE,
    "canfield_site.http.members_only.MembersOnlyMiddleware",
]
ROOT_URLCONF = "canfield_site.urls"
ASGI_APPLICATION = "canfield_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel holds the templates inside the package.
        "DIRS": [SITE_DIR / "templates" if (SITE_DIR / "templates").is_dir() else SITE_DIR.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.pages.catalog.catalog_url",
                "game.club.context.club",
            ],
            "builtins": ["django.templatetags.i18n", "django.templatetags.static", "game.pages.templatetags.ui"],
        },
    }
]
STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "canfield_site.assets.VersionedStorage"},
}

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 1000}}
}
if REDIS_URL:
    # The core Redis layer forgets its groups when Redis restarts; this one subscribes again.
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # Redis shares published messages between its numbered databases, so the prefix keeps those apart.
        "CONFIG": {"hosts": [REDIS_URL], "prefix": f"canfield{environment.redis_database(REDIS_URL)}"},
    }

CANFIELD_TIME_ZONE = environment.time_zone()
# The site's own zone is stored with its data: see game.club.zones.
TIME_ZONE = "UTC"
USE_TZ = True
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("nl", "Nederlands")]
LOCALE_PATHS = [SITE_DIR / "locale"]

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if CANFIELD_PUBLIC_URL:
    _host = urlsplit(CANFIELD_PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS.append(f"[{_host}]" if ":" in _host else _host)
    CSRF_TRUSTED_ORIGINS = [CANFIELD_PUBLIC_URL]

_https = CANFIELD_PUBLIC_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_HSTS_SECONDS = 30 * 24 * 3600 if _https else 0
# These want HSTS for every subdomain, and the browsers' preload list. Both bind the operator's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CSRF_FAILURE_VIEW = "canfield_site.http.csrf.refuse"
SESSION_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
# Browsers share cookies between all ports of a host, so Django's own names would clash with another app's.
SESSION_COOKIE_NAME = "canfield_session"
CSRF_COOKIE_NAME = "canfield_csrf"
LANGUAGE_COOKIE_NAME = "canfield_language"
MESSAGE_STORAGE = "canfield_site.http.cookies.MessageCookie"

# The one script that is written into a page, since fetching it would open the table's socket two round trips later.
EARLY_START_SCRIPT = (SITE_DIR / "assets/built/site/js/early-start.js").read_text("utf-8").partition("\n//#")[0]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "script-src": ["'self'", f"'sha256-{b64encode(sha256(EARLY_START_SCRIPT.encode()).digest()).decode()}'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

LOGGING = logging_config(environment.choice("CANFIELD_LOG", ("debug", "info", "warning", "error"), default="info"))
