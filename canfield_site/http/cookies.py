"""Keeps the site's cookies apart from those of other Django apps on its host."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.sessions.models import Session
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

from canfield_site.http.csrf import secret_in
from game.players.former_cookies import stand_ins


class MessageCookie(CookieStorage):
    cookie_name = "canfield_messages"


class FormerCookiesMiddleware:
    """Copies a browser's former cookies to the site's own names. Stands outside all middleware that uses those."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        copies = {name: value for name, value in stand_ins(request.COOKIES).items() if _is_usable(name, value)}
        request.COOKIES |= copies
        response = self.get_response(request)
        if response.status_code < 500 and "public" not in response.get("Cache-Control", ""):
            for name in copies.keys() - response.cookies.keys():
                response.set_cookie(name, copies[name], **_options(name))
                patch_cache_control(response, private=True)
        return response


def _is_usable(name: str, value: str) -> bool:
    if name == settings.LANGUAGE_COOKIE_NAME:
        return value in dict(settings.LANGUAGES)
    if name == settings.CSRF_COOKIE_NAME:
        return secret_in({name: value}) is not None
    try:
        return Session.objects.filter(pk=value).exists()
    except DatabaseError:
        # The page must tell of the outage, and not take its player for a guest.
        return True


def _options(name: str) -> dict[str, Any]:
    return {
        "max_age": settings.SESSION_COOKIE_AGE,
        "secure": settings.SESSION_COOKIE_SECURE,
        "httponly": name == settings.SESSION_COOKIE_NAME,
        "samesite": "Lax",
    }
