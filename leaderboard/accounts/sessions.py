"""What happens to a browser's guest and its sockets when it signs in or out, in the admin too."""

from typing import Any

from allauth.account.signals import password_changed, password_reset
from django.contrib.auth.models import User
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver

from game.models import Player
from game.players.middleware import VisitorRequest, assign_token
from game.realtime.socket import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from leaderboard.accounts.merging import adopt_guest


@receiver(user_logged_in)
def _take_guest_along(request: VisitorRequest, user: User, **_: Any) -> None:
    if hasattr(request, "visitor"):
        adopt_guest(user, request.visitor.browser)
        end_sockets(IDENTITY_CHANGED, browser=request.visitor.browser)
        assign_token(request, request.guest_token)


@receiver(user_logged_out)
def _become_new_guest(request: VisitorRequest, user: User | None, **_: Any) -> None:
    if user and hasattr(request, "visitor"):
        browser = request.visitor.browser
        # First, since the browser's other tabs reload as soon as their sockets close.
        request.session.flush()
        end_sockets(SIGNED_OUT, browser=browser)
        assign_token(request)


@receiver([password_changed, password_reset])
def _recheck_sockets(user: User, **_: Any) -> None:
    """A new password ends the account's other sessions, which an open socket would not notice."""
    end_sockets(IDENTITY_CHANGED, player_id=Player.objects.filter(user=user).values_list("pk", flat=True).first())
