"""What happens to a browser's guest and its sockets when it signs in or out."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from game.models import Device, DeviceCode, Player
from game.players import devices
from game.players.middleware import VisitorRequest, assign_token
from game.players.visitor import ADMIN_ONLY
from game.realtime.database import OUTAGES
from game.realtime.open_sockets import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from leaderboard import limits
from leaderboard.accounts import admin_sign_in, departures
from leaderboard.accounts.merging import adopt_guest, begin_adoption

JUST_SIGNED_IN = "just_signed_in"


def take_guest_along(request: VisitorRequest, user: User, **_: Any) -> None:
    admin_sign_in.note_password(request.session)
    if not hasattr(request, "visitor"):
        return
    if admin_sign_in.is_for_admin(request):
        # Django keeps the session of an account that was signed in already. If that was as a player, it plays on.
        if request.session.get(ADMIN_ONLY) or not _has_shown_session(request):
            request.session[ADMIN_ONLY] = True
            request.session.set_expiry(int(limits.ADMIN_SIGN_IN_LASTS.total_seconds()))
        return
    if request.session.pop(ADMIN_ONLY, None):
        request.session.set_expiry(None)
    request.session[JUST_SIGNED_IN] = True
    if not request.session.session_key:
        request.session.save()
    assign_token(request, request.guest_token)
    visitor, session_key = request.visitor, request.session.session_key or ""
    with transaction.atomic():
        leaving_id = begin_adoption(user, visitor.browser)
        # If this request gets no further, the row has the browser's next page say where its games are.
        devices.register(visitor.browser, visitor.stored_player(), devices.label_of(request), session_key)
    if leaving_id:
        departures.finish(leaving_id)
    _end_guest_sockets(request)


def _has_shown_session(request: VisitorRequest) -> bool:
    key = request.session.session_key
    return key is not None and key == request.COOKIES.get(settings.SESSION_COOKIE_NAME)


class SignInFollowUp(MiddlewareMixin):
    """Hands over once more when the browser first shows its new cookie.

    On a slow line its sockets reconnect before that cookie has arrived, and would stay a guest's.
    """

    def process_response(self, request: VisitorRequest, response: HttpResponseBase) -> HttpResponseBase:
        session = request.session
        has_arrived = session.accessed and _has_shown_session(request)
        if (
            has_arrived
            and response.status_code < 500
            and session.pop(JUST_SIGNED_IN, False)
            and request.visitor.signed_in
        ):
            try:
                adopt_guest(request.visitor.signed_in, request.visitor.browser)
                _end_guest_sockets(request)
            except OUTAGES:  # The page is shown, and the stored session has a later one try again.
                session.modified = False
        return response


def _end_guest_sockets(request: VisitorRequest) -> None:
    end_sockets(IDENTITY_CHANGED, browser=request.visitor.browser, except_session=request.session.session_key)


def become_new_guest(request: VisitorRequest, user: User | None, **_: Any) -> None:
    if user and hasattr(request, "visitor") and not request.session.get(ADMIN_ONLY):
        browser, session_key = request.visitor.browser, request.session.session_key
        # By its session, since a copy of the browser may have signed in with the same cookie.
        Device.objects.filter(player__user=user, session_key=session_key or "", linked=False).delete()
        DeviceCode.objects.filter(browser=browser).delete()
        # First, since the browser's other tabs reload as soon as their sockets close.
        request.session.flush()
        end_sockets(SIGNED_OUT, session_key=session_key)
        assign_token(request)


def recheck_sockets(instance: User, **_: Any) -> None:
    """A new password or a deactivation ends the account's sessions. Linked devices and open sockets must follow."""
    # Django holds on to a newly set password until the save is over.
    has_new_password = getattr(instance, "_password", None) is not None
    if (has_new_password or not instance.is_active) and (player := Player.objects.filter(user=instance).first()):
        # The browser that changed the password keeps its session, and is listed again at its next page.
        devices.devices_of(player).update(linked=False, session_key="", told=False)
        DeviceCode.objects.filter(player=player).delete()
        end_sockets(IDENTITY_CHANGED, player_id=player.pk)
