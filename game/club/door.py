"""Entry by invitation. Whoever has a player's row is in, and following an invitation makes one."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from game.club.models import club_of, current_club
from game.players.middleware import VisitorRequest
from game.players.visitor import Visitor
from game.realtime.handshake import Handshake, read_handshake
from game.realtime.services import Services
from game.refusals import Forbidden, Unavailable

LOOK_SECONDS = 5
NOT_INVITED = _("This site is by invitation only. Open the link that you were given.")

# The ways in, and what their pages load.
OPEN_ROUTES = {
    "about",
    "accept-invitation",
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "await-link",
    "cancel-device",
    "device-progress",
    "doctor",
    "javascript-catalog",
    "join-group",
    "link-device",
    "manifest",
    "not-a-websocket",
    "service-worker",
    "set_language",
}


def is_member(visitor: Visitor) -> bool:
    return bool(visitor.signed_in or visitor.player)


def turn_away(request: VisitorRequest) -> HttpResponse | None:
    """The page for a stranger, if this is one. Raises a Refusal for one who asked for no page."""
    route = request.resolver_match
    if route is None or route.url_name in OPEN_ROUTES or route.app_name == "admin":
        return None
    if not club_of(request).invitation_only or is_member(request.visitor):
        return None
    if request.path.startswith("/api/"):
        raise Forbidden(NOT_INVITED)
    return render(request, "club/closed.html", {"message": NOT_INVITED}, status=403)


class Door:
    """For sockets. It remembers that the site is open, so that a handshake there needs no query."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._is_open = False
        services.scheduler.every(LOOK_SECONDS, self._look)

    async def admits(self, scope: Mapping[str, Any]) -> bool:
        try:
            return self._is_open or await self._services.read(_may_enter, read_handshake(scope))
        except Unavailable:
            return False

    async def _look(self) -> None:
        self._is_open = not (await self._services.read(current_club)).invitation_only


def _may_enter(handshake: Handshake) -> bool:
    return not current_club().invitation_only or (handshake.browser is not None and is_member(handshake.visitor()))
