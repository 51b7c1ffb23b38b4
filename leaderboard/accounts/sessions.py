"""What happens to a browser's guest and its sockets when it signs in or out, in the admin too."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from game.models import Player
from game.players.middleware import VisitorRequest, assign_token
from game.realtime.open_sockets import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from leaderboard.accounts.merging import adopt_guest

JUST_SIGNED_IN = "just_signed_in"


def take_guest_along(request: VisitorRequest, user: User, **_: Any) -> None:
    if hasattr(request, "visitor"):
        _hand_over(request, user)
        request.session[JUST_SIGNED_IN] = True
        assign_token(request, request.guest_token)


class SignInFollowUp(MiddlewareMixin):
    """Hands over once more when the browser first shows its new cookie.

    On a slow line its sockets reconnect before that cookie has arrived, and would stay a guest's.
    """

    def process_response(self, request: VisitorRequest, response: HttpResponseBase) -> HttpResponseBase:
        session = request.session
        has_arrived = session.accessed and session.session_key == request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if has_arrived and response.status_code < 500 and session.pop(JUST_SIGNED_IN, False) and request.visitor.user:
            _hand_over(request, request.visitor.user)
        return response


def _hand_over(request: VisitorRequest, user: User) -> None:
    adopt_guest(user, request.visitor.browser)
    end_sockets(IDENTITY_CHANGED, browser=request.visitor.browser, except_session=request.session.session_key)


def become_new_guest(request: VisitorRequest, user: User | None, **_: Any) -> None:
    if user and hasattr(request, "visitor"):
        browser = request.visitor.browser
        # First, since the browser's other tabs reload as soon as their sockets close.
        request.session.flush()
        end_sockets(SIGNED_OUT, browser=browser)
        assign_token(request)


def recheck_sockets(instance: User, **_: Any) -> None:
    """A new password or a deactivation ends the account's sessions, which an open socket would not notice."""
    # Django holds on to a newly set password until the save is over.
    has_new_password = getattr(instance, "_password", None) is not None
    if (has_new_password or not instance.is_active) and (player := Player.objects.filter(user=instance).first()):
        end_sockets(IDENTITY_CHANGED, player_id=player.pk)
