"""What a socket's handshake says about who is on the other end."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from game.players.cookie import browser_of, read_token
from game.players.former_cookies import stand_ins
from game.players.visitor import Visitor, counted_address, signed_in_user


class Handshake(NamedTuple):
    browser: str | None
    session_key: str | None
    address: str
    language: str

    def visitor(self) -> Visitor:
        """Who that is now: a sign-in or sign-out elsewhere may have changed it. Queries the database."""
        assert self.browser is not None
        return Visitor(self.browser, self.address, signed_in_user(self.session_key))


def read_handshake(scope: Mapping[str, Any]) -> Handshake:
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    cookies |= stand_ins(cookies)
    token = read_token(cookies)
    return Handshake(
        browser=browser_of(token) if token else None,
        session_key=cookies.get(settings.SESSION_COOKIE_NAME),
        address=counted_address((scope.get("client") or ("",))[0]),
        language=_language(cookies.get(settings.LANGUAGE_COOKIE_NAME), headers.get(b"accept-language", b"")),
    )


@lru_cache(maxsize=64)
def _language(chosen: str | None, accepted: bytes) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen} if chosen else {}
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return get_language_from_request(request)
