"""Entry by invitation. It turns away the pages and sockets of whoever is no member."""

from collections.abc import Collection, Mapping
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from game.club.members import is_member
from game.club.models import club_of, current_club
from game.players.handshake import Handshake, read_handshake
from game.players.middleware import VisitorRequest
from game.players.sockets import SIGNED_OUT
from game.realtime.services import Services
from game.refusals import Forbidden, Unavailable

NOT_INVITED = _("This site is by invitation only. Open the link that you were given.")
SHUT_OUT = _("You no longer have access to this site.")

# For a stranger, but not for a player who is shut out.
INVITING_ROUTES = {"accept-invitation", "await-link", "cancel-device", "device-progress", "join-group", "link-device"}
# The reverse.
OWN_DATA_ROUTES = {"account_logout", "delete-data", "download-data"}
# The ways in, and what their pages load.
OPEN_ROUTES = {
    *INVITING_ROUTES,
    "about",
    "account_confirm_email",
    "account_login",
    "account_reset_password",
    "account_reset_password_done",
    "account_reset_password_from_key",
    "account_reset_password_from_key_done",
    "doctor",
    "javascript-catalog",
    "manifest",
    "not-a-websocket",
    "service-worker",
    "set_language",
}


def turn_away(request: VisitorRequest) -> HttpResponse | None:
    """The page for whoever may not come in. Raises a Refusal for one who asked for no page."""
    route = request.resolver_match
    if route is None or route.url_name in OPEN_ROUTES - INVITING_ROUTES or route.app_name == "admin":
        return None
    if not club_of(request).invitation_only or is_member(request.visitor):
        return None
    is_shut_out = request.visitor.player is not None
    if route.url_name in (OWN_DATA_ROUTES if is_shut_out else INVITING_ROUTES):
        return None
    message = SHUT_OUT if is_shut_out else NOT_INVITED
    if request.path.startswith("/api/"):
        raise Forbidden(message)
    return render(
        request, "club/shut_out.html" if is_shut_out else "club/closed.html", {"message": message}, status=403
    )


class SocketAdmission:
    """Remembers that the site is open, so that a handshake there needs no query."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._is_open = False
        # The site's link at the last check of the open sockets. Shutting someone out renews it.
        self._checked_for: str | None = None
        services.sockets.while_any_are_open(self.check_open_sockets)

    async def admits(self, scope: Mapping[str, Any]) -> bool:
        try:
            # Without sockets nothing looks for a notice that was lost, so the memory may be out of date.
            if not (self._is_open and self._services.sockets.any_are_open):
                await self.check_open_sockets()
            return self._is_open or await self._services.read(_is_of_member, read_handshake(scope))
        except Unavailable:
            return False

    async def check_open_sockets(self) -> None:
        """Closes those of outsiders, if the site has closed or shut someone out since the last check."""
        club = await self._services.read(current_club)
        self._is_open = not club.invitation_only
        invitation = None if self._is_open else club.invitation
        if invitation not in (None, self._checked_for):
            await self._close_outsiders()
        self._checked_for = invitation

    async def _close_outsiders(self) -> None:
        sockets = self._services.sockets.everyone()
        outsiders = await self._services.read(_outsiders_among, {socket.handshake for socket in sockets})
        for socket in sockets:
            if socket.handshake in outsiders:
                self._services.scheduler.spawn(socket.close(SIGNED_OUT))


def _outsiders_among(handshakes: Collection[Handshake]) -> set[Handshake]:
    return {handshake for handshake in handshakes if not _is_of_member(handshake)}


def _is_of_member(handshake: Handshake) -> bool:
    return handshake.browser is not None and is_member(handshake.visitor())
