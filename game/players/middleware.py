"""Gives every request its `visitor`, and every page's response a fresh cookie."""

from collections.abc import Callable
from contextlib import suppress
from typing import cast

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser, User
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.utils.functional import SimpleLazyObject
from django.utils.translation import gettext as _

from game.models import SignOutNote
from game.players import devices, sessions
from game.players.cookie import COOKIE_LIFE, COOKIE_NAME, browser_of, new_token, read_token, token_of_session
from game.players.names import follow_language
from game.players.visitor import Visitor, counted_address
from game.queries.players import sign_out_note_at

# Tells the next page to forget the games that the browser keeps, which then removes it.
SIGNED_OUT_COOKIE = "canfield_signed_out"
# With the stamp of the service worker's copy of the game page, which asks for /api/visit/ in place of the page.
COPY_HEADER = "Canfield-Copy"


class VisitorRequest(HttpRequest):
    """The request as views see it."""

    visitor: Visitor
    guest_token: str
    # Set for a page that must tell its browser that it was signed out.
    signed_out_note: str
    # Set when the browser has become a new guest.
    has_left: bool
    # Set when the player has deleted their data, so that the browser forgets their unsent games too.
    deleted_player: int


def renew_token(request: VisitorRequest, token: str) -> None:
    """Gives the browser this cookie. The caller stores its device, so that it stays the same player."""
    request.guest_token = token
    request.visitor = cast(Visitor, SimpleLazyObject(lambda: _identify(request)))


def become_new_guest(request: VisitorRequest) -> None:
    renew_token(request, new_token())
    request.has_left = True


def is_for_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.app_name == "admin"


def is_page(response: HttpResponseBase) -> bool:
    return response.get("Content-Type", "").startswith("text/html")


class VisitorMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: VisitorRequest) -> HttpResponseBase:
        known_token = read_token(request.COOKIES)
        first_token = known_token or new_token()
        renew_token(request, first_token)
        request.has_left, note = False, None
        is_subresource = request.headers.get("Sec-Fetch-Dest", "document") not in ("document", "empty")
        if known_token and request.method == "GET" and not is_subresource:
            with suppress(DatabaseError):
                if _names_a_language(request) and request.visitor.player:
                    follow_language(request.visitor.player, request.visitor.browser)
                note = _tell_of_sign_out(request) if _wants_page(request) else None
        response = self.get_response(request)

        # A form posted from another site comes without the cookie; answering it with a new one would erase the guest.
        is_shown = is_page(response) or (COPY_HEADER in request.headers and response.status_code == 200)
        is_visit = is_shown and not is_subresource and (known_token or request.method == "GET")
        if is_visit and known_token and not response.has_header("Location"):
            with suppress(DatabaseError):
                if device := request.visitor.device:
                    devices.note_visit(device, devices.label_of(request))
                if note and response.status_code == 200:
                    SignOutNote.objects.filter(pk=note.pk).update(told=True)
        if is_visit or request.guest_token != first_token:
            _set_cookie(response, COOKIE_NAME, request.guest_token, httponly=True)
            patch_cache_control(response, private=True, no_cache=True)
        if request.has_left:
            reason = f"deleted-{request.deleted_player}" if hasattr(request, "deleted_player") else "1"
            _set_cookie(response, SIGNED_OUT_COOKIE, reason, httponly=False)
        return response

    def process_view(self, request: VisitorRequest, *_view: object) -> None:
        request.user = cast(User, SimpleLazyObject(lambda: _who_typed_password(request)))


def _identify(request: VisitorRequest) -> Visitor:
    shown = Visitor(browser_of(request.guest_token), counted_address(request.META.get("REMOTE_ADDR", "")))
    key = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    if (
        not key
        or key != request.session.session_key
        or request.has_left
        or token_of_session(key) == request.guest_token
    ):
        return shown
    earned = sessions.earned_visitor(request.session, shown)
    if earned and earned.device:
        request.guest_token = token_of_session(key)
    return earned or shown


def _who_typed_password(request: VisitorRequest) -> User | AnonymousUser:
    """The admin takes any sign-in of the last day. The site takes only its own, for the account of this device."""
    if is_for_admin(request):
        return get_user(request) if sessions.is_recent_enough_for_admin(request.session) else AnonymousUser()
    user = AnonymousUser() if request.session.get(sessions.ADMIN_ONLY) else get_user(request)
    player = request.visitor.player if user.is_authenticated else None
    return user if player and player.user_id == user.pk else AnonymousUser()


def needs_own_page(request: VisitorRequest) -> bool:
    """For a cookie or a word on a sign-out, which must come before the page opens a socket."""
    note = _sign_out_note(request.visitor)
    return read_token(request.COOKIES) != request.guest_token or bool(note and not note.told)


def _sign_out_note(visitor: Visitor) -> SignOutNote | None:
    return None if visitor.player and not visitor.player.is_guest else sign_out_note_at(visitor.browser)


def _tell_of_sign_out(request: VisitorRequest) -> SignOutNote | None:
    """Gives the browser's note if this page is the one to show it."""
    player, note = request.visitor.player, _sign_out_note(request.visitor)
    # A tab comes back with this when its socket is closed for a sign-out. Another tab may have been told first.
    was_closed = "signed-out" in request.GET
    if note is None or (note.told and not was_closed):
        if was_closed and player is None:
            request.signed_out_note = _("You were signed out in another tab or on another device.")
        return None
    request.signed_out_note = devices.explain_sign_out(note)
    if note.player.is_guest and player is None:
        # The old cookie might make up the very name of the guest that it left.
        become_new_guest(request)
        SignOutNote.objects.filter(pk=note.pk).update(browser=request.visitor.browser)
    return note


def _set_cookie(response: HttpResponseBase, name: str, value: str, *, httponly: bool) -> None:
    secure = settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, max_age=COOKIE_LIFE, httponly=httponly, samesite="Lax", secure=secure)


def _wants_page(request: HttpRequest) -> bool:
    return "text/html" in request.headers.get("Accept", "")


def _names_a_language(request: HttpRequest) -> bool:
    """A script that names none has not switched to the default."""
    return settings.LANGUAGE_COOKIE_NAME in request.COOKIES or "Accept-Language" in request.headers
