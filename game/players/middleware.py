"""Gives every request its `visitor`, and every page's response a fresh cookie."""

from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from typing import cast

from django.conf import settings
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from game import clock
from game.models import Device, Player
from game.players import devices
from game.players.cookie import COOKIE_LIFE, COOKIE_NAME, browser_of, new_token, read_token
from game.players.names import follow_language
from game.players.visitor import ADMIN_ONLY, Visitor, counted_address

SEEN_PRECISION = timedelta(days=1)
# Tells the next page to forget the games that the browser keeps, which then removes it.
SIGNED_OUT_COOKIE = "canfield_signed_out"


class VisitorRequest(HttpRequest):
    """The request as views see it."""

    visitor: Visitor
    guest_token: str
    # Set for a page that must tell its browser that it was signed out.
    signed_out_note: str
    # A new cookie that is no sign-out.
    renewed_token: str
    # Set when the player has deleted their data, so that the browser forgets their unsent games too.
    deleted_player: int


def assign_token(request: HttpRequest, token: str | None = None) -> None:
    """Sets who the browser is. Without a token it becomes a new guest, as after signing out."""
    request = cast(VisitorRequest, request)
    request.guest_token = token or new_token()

    def visitor() -> Visitor:
        user = request.user if request.user.is_authenticated and not request.session.get(ADMIN_ONLY) else None
        address = counted_address(request.META.get("REMOTE_ADDR", ""))
        return Visitor(browser_of(request.guest_token), address, user)

    request.visitor = cast(Visitor, SimpleLazyObject(visitor))


def renew_token(request: VisitorRequest) -> None:
    """Parts the browser from any copy of its cookie. The caller registers it, so that it stays the same player."""
    assign_token(request)
    request.renewed_token = request.guest_token


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: VisitorRequest) -> HttpResponseBase:
        known_token = read_token(request.COOKIES)
        assign_token(request, known_token)
        first_token = request.renewed_token = request.guest_token
        is_subresource = request.headers.get("Sec-Fetch-Dest", "document") not in ("document", "empty")
        if known_token and request.method == "GET" and not is_subresource and _names_a_language(request):
            with suppress(DatabaseError):
                follow_language(browser_of(known_token))
        signed_out = None
        if known_token and request.method == "GET" and not is_subresource and _wants_page(request):
            with suppress(DatabaseError):
                signed_out = _follow_device(request)
        response = self.get_response(request)

        # A form posted from another site comes without the cookie; answering it with a new one would erase the guest.
        is_page = response.get("Content-Type", "").startswith("text/html")
        is_visit = is_page and (known_token or request.method == "GET")
        if (is_visit and not is_subresource) or request.guest_token != first_token:
            response.set_cookie(
                COOKIE_NAME,
                request.guest_token,
                max_age=COOKIE_LIFE,
                httponly=True,
                samesite="Lax",
                secure=settings.SESSION_COOKIE_SECURE,
            )
            patch_cache_control(response, private=True, no_cache=True)
            if known_token:
                with suppress(DatabaseError):
                    _note_visit(request.visitor.player)
        if signed_out and is_page and response.status_code == 200:
            with suppress(DatabaseError):
                Device.objects.filter(pk=signed_out.pk, linked=False).update(told=True)
        if request.guest_token != request.renewed_token:
            reason = f"deleted-{request.deleted_player}" if hasattr(request, "deleted_player") else "1"
            response.set_cookie(
                SIGNED_OUT_COOKIE, reason, max_age=COOKIE_LIFE, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
            )
        return response


def _wants_page(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _follow_device(request: VisitorRequest) -> Device | None:
    """Gives the browser's row if this page is the one to say that it was signed out."""
    if devices.shares_cookie(request, request.visitor):
        renew_token(request)
    device = devices.note_visit(request, request.visitor)
    # A tab comes back with this when its socket is closed for a sign-out. Another tab may have been told first.
    was_closed = "signed-out" in request.GET
    if device is None or (device.told and not was_closed):
        if was_closed and request.visitor.player is None:
            request.signed_out_note = _("You were signed out in another tab or on another device.")
        return None
    request.signed_out_note = devices.explain_sign_out(device)
    if device.player.is_guest and request.visitor.player is None:
        # The old cookie might make up the very name of the guest that it left.
        assign_token(request)
        Device.objects.filter(pk=device.pk).update(browser=request.visitor.browser)
    return device


def _names_a_language(request: HttpRequest) -> bool:
    """A script that names none has not switched to the default."""
    return settings.LANGUAGE_COOKIE_NAME in request.COOKIES or "Accept-Language" in request.headers


def _note_visit(player: Player | None) -> None:
    now = clock.now()
    if player and now - player.seen_at > SEEN_PRECISION:
        Player.objects.filter(pk=player.pk).update(seen_at=now)
