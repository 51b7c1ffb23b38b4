"""What a socket's handshake says about who is on the other end."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.http import HttpRequest, parse_cookie
from django.utils.translation import get_language_from_request

from game.players.cookie import browser_of, read_token, token_of_session
from game.players.former_cookies import stand_ins
from game.players.sessions import earned_visitor
from game.players.visitor import Visitor, counted_address


class Handshake(NamedTuple):
    browser: str | None
    session_key: str | None
    address: str
    language: str

    @property
    def session_browser(self) -> str | None:
        """The device that its session has earned, if any. That is `browser` itself, once a page has set its cookie."""
        return browser_of(token_of_session(self.session_key)) if self.session_key else None

    def visitor(self) -> Visitor:
        """Who that is now: a sign-in or sign-out elsewhere may have changed it. Queries the database."""
        assert self.browser is not None
        shown = Visitor(self.browser, self.address)
        if self.session_browser in (None, self.browser):
            return shown
        return earned_visitor(SessionStore(self.session_key), shown) or shown


def read_handshake(scope: Mapping[str, Any]) -> Handshake:
    headers = dict(scope["headers"])
    cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    cookies |= stand_ins(cookies)
    token, session_key = read_token(cookies), cookies.get(settings.SESSION_COOKIE_NAME, "")
    return Handshake(
        browser=browser_of(token) if token else None,
        session_key=session_key if session_key.isalnum() else None,
        address=counted_address((scope.get("client") or ("",))[0]),
        language=_language(cookies.get(settings.LANGUAGE_COOKIE_NAME), headers.get(b"accept-language", b"")),
    )


@lru_cache(maxsize=64)
def _language(chosen: str | None, accepted: bytes) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: chosen} if chosen else {}
    request.META["HTTP_ACCEPT_LANGUAGE"] = accepted.decode("latin-1")
    return get_language_from_request(request)
