"""Django's protection against forms from other sites, made clear, and bearable with several tabs open."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_SECRET_LENGTH, REASON_BAD_ORIGIN
from django.shortcuts import render

from canfield_site.http import proxies
from canfield_site.http.errors import show
from game.refusals import Forbidden


def refuse(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin", "null")
    is_own_page = origin != "null" and request.headers.get("Sec-Fetch-Site", "same-origin") == "same-origin"
    if is_own_page and reason == REASON_BAD_ORIGIN % origin:
        proxies.report_origin(origin)
        return show(request, Forbidden(proxies.UNKNOWN_ADDRESS))
    if request.path.startswith("/api/") or request.headers.get("Accept") == "application/json":
        return show(request, Forbidden())
    return render(request, "403_csrf.html", status=403)


def keep_token(request: HttpRequest, **_: Any) -> None:
    """Django changes the token at a sign-in, which breaks the forms of the browser's other tabs.

    Knowing the old one helps no other site: its form still fails the check of its origin.
    """
    if secret := secret_in(request.COOKIES):
        request.META["CSRF_COOKIE"] = secret


def secret_in(cookies: Mapping[str, str]) -> str | None:
    secret = cookies.get(settings.CSRF_COOKIE_NAME, "")
    return secret if len(secret) == CSRF_SECRET_LENGTH and secret.isascii() and secret.isalnum() else None
