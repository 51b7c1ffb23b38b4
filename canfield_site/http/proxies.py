"""Telling the player and the operator when a proxy in front of the site breaks it."""

import logging
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from game.limits import TokenBucket

logger = logging.getLogger(__name__)

COMPLAINT_INTERVAL_SECONDS = 60

UNKNOWN_ADDRESS = _(
    "This site does not know the address at which you opened it. Whoever runs it must set CANFIELD_PUBLIC_URL to that."
)
_WRONG_ORIGIN = (
    "Refused a page at %.200r. If that is this site's address, set CANFIELD_PUBLIC_URL to it, and restart the server"
)
_NO_WEBSOCKET = (
    "A browser reaches the site, but its websockets do not, so it cannot play. Have the proxy pass on the headers "
    "Upgrade and Connection, over HTTP/1.1. `canfield doctor` checks that"
)
_ONE_ADDRESS = "so all players behind it count as one address, and share its limits"
_UNTRUSTED = (
    f"Requests come through a proxy at %s that the site does not believe, {_ONE_ADDRESS}. If that is your proxy, "
    "add it to CANFIELD_TRUSTED_PROXIES, and restart the server"
)
_NO_CALLER = (
    f"A proxy at %s does not say who calls, {_ONE_ADDRESS}. Have it set X-Forwarded-For, and name it in "
    "CANFIELD_TRUSTED_PROXIES"
)


def report_shared_address(proxy: str, *, names_caller: bool) -> None:
    _complain(_UNTRUSTED if names_caller else _NO_CALLER, proxy)


def report_origin(origin: str) -> None:
    _complain(_WRONG_ORIGIN, origin)


def not_a_websocket(request: HttpRequest) -> HttpResponse:
    """What is left of a handshake behind such a proxy. A page whose sockets never open asks for it too."""
    _complain(_NO_WEBSOCKET)
    return HttpResponse("This address is for websockets.\n", "text/plain", 426)


def _complain(message: str, *values: str) -> None:
    if _turns(message).take():
        logger.warning(message, *values)


@cache
def _turns(_message: str) -> TokenBucket:
    return TokenBucket(1 / COMPLAINT_INTERVAL_SECONDS, 1)
