"""What happens to a browser's guest and its sockets when it signs in or out."""

from typing import Any, cast

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.contrib.auth.models import AnonymousUser, User
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from game.models import Device, DeviceCode, Player
from game.players import devices
from game.players.middleware import VisitorRequest, assign_token
from game.players.visitor import ADMIN_ONLY
from game.realtime.open_sockets import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from leaderboard.accounts import departures
from leaderboard.accounts.merging import adopt_guest, begin_adoption

JUST_SIGNED_IN = "just_signed_in"


def take_guest_along(request: VisitorRequest, user: User, **_: Any) -> None:
    if not hasattr(request, "visitor"):
        return
    if _is_for_admin(request):
        request.session[ADMIN_ONLY] = True
        return
    request.session.pop(ADMIN_ONLY, None)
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


class AdminSignInOnly(MiddlewareMixin):
    """Outside the admin its sign-in does not count, so that an operator's login stays off the boards."""

    def process_view(self, request: HttpRequest, *_view: object) -> None:
        if not _is_for_admin(request):
            user = SimpleLazyObject(lambda: AnonymousUser() if request.session.get(ADMIN_ONLY) else get_user(request))
            request.user = cast(User, user)


def _is_for_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.app_name == "admin"


class SignInFollowUp(MiddlewareMixin):
    """Hands over once more when the browser first shows its new cookie.

    On a slow line its sockets reconnect before that cookie has arrived, and would stay a guest's.
    """

    def process_response(self, request: VisitorRequest, response: HttpResponseBase) -> HttpResponseBase:
        session = request.session
        has_arrived = session.accessed and session.session_key == request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if (
            has_arrived
            and response.status_code < 500
            and session.pop(JUST_SIGNED_IN, False)
            and request.visitor.signed_in
        ):
            adopt_guest(request.visitor.signed_in, request.visitor.browser)
            _end_guest_sockets(request)
        return response


def _end_guest_sockets(request: VisitorRequest) -> None:
    end_sockets(IDENTITY_CHANGED, browser=request.visitor.browser, except_session=request.session.session_key)


def become_new_guest(request: VisitorRequest, user: User | None, **_: Any) -> None:
    if user and hasattr(request, "visitor") and not request.session.get(ADMIN_ONLY):
        browser = request.visitor.browser
        Device.objects.filter(browser=browser).delete()
        DeviceCode.objects.filter(browser=browser).delete()
        # First, since the browser's other tabs reload as soon as their sockets close.
        request.session.flush()
        end_sockets(SIGNED_OUT, browser=browser)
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
