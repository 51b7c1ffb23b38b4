"""The game page at `/`, for a visitor to whom it has nothing special to say.

Django renders it for a stranger, with all its headers. Each visitor gets a copy of that with their own name, deal and
tokens in it. Whatever needs more is left to Django. A test holds the two ways to the same page.
"""

import re
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DatabaseError
from django.http import parse_cookie
from django.utils import translation
from django.utils.html import escape, json_script

from canfield_site.front.answers import Answer, Headers, Scope, ask_as_nobody, takes_gzip
from canfield_site.front.memory import Memory
from canfield_site.front.stencil import Stencil
from canfield_site.http import csrf
from canfield_site.http.cookies import MessageCookie
from game import days, limits
from game.club.models import current_club
from game.pages.offers import deal_to_resume, offer
from game.players import visits
from game.players.cookie import COOKIE_NAME, browser_of, new_token, read_token
from game.players.former_cookies import stand_ins
from game.players.handshake import Handshake, read_handshake
from game.players.middleware import SIGNED_OUT_COOKIE
from game.players.names import guest_name
from game.realtime.lookups import Lookups
from game.realtime.services import Services
from game.refusals import Refusal, Unavailable
from leaderboard.live.ghosts import has_leader

MOST_FORMS = 16
# Then Django is asked again, which renews the date on which the cookies end.
FORM_SECONDS = 60
LEFT_TO_DJANGO = {SIGNED_OUT_COOKIE, MessageCookie.cookie_name}


class Edition(NamedTuple):
    """All that changes the page for everyone at once."""

    site_name: str
    notice: str
    invitation_only: bool
    today: date
    has_leader: bool


class Arrival(NamedTuple):
    edition: Edition
    name: str
    offer: str
    stale: visits.Stale | None


class Form(NamedTuple):
    """A stranger's page, with gaps."""

    headers: Headers
    guest_token: bytes
    csrf_secret: bytes
    stencil: Stencil

    def answer(self, arrival: Arrival, guest_token: str, csrf_secret: str, *, gzip: bool) -> Answer:
        values = {"name": escape(arrival.name), "offer": arrival.offer, "csrf": csrf.masked(csrf_secret)}
        body = (self.stencil.fill_gzipped if gzip else self.stencil.fill)({k: v.encode() for k, v in values.items()})
        headers = [
            (
                name,
                value.replace(self.guest_token, guest_token.encode()).replace(self.csrf_secret, csrf_secret.encode()),
            )
            for name, value in self.headers
        ]
        headers += [(b"Content-Length", b"%d" % len(body)), *[(b"Content-Encoding", b"gzip")] * gzip]
        return Answer(200, headers, body)


class GamePage:
    def __init__(self, application: Any, services: Services) -> None:
        self._application, self._services = application, services
        self._arrivals = Lookups(services.read, _look_up)
        self._forms: Memory[Form | None] = Memory(MOST_FORMS, FORM_SECONDS, bool)

    async def __call__(self, scope: Scope, receive: Any, send: Any) -> None:
        is_game_page = scope["path"] == "/" and scope["method"] == "GET" and not scope["query_string"]
        if is_game_page and not settings.DEBUG and (answer := await self._answer(scope)):
            await answer.send_with(send)
        else:
            await self._application(scope, receive, send)

    async def _answer(self, scope: Scope) -> Answer | None:
        headers = dict(scope["headers"])
        cookies = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
        is_document = headers.get(b"sec-fetch-dest", b"document") in (b"document", b"empty")
        if not is_document or LEFT_TO_DJANGO & cookies.keys() or self._arrivals.waiting >= limits.QUEUED_REQUESTS:
            return None
        if stand_ins(cookies):
            return None
        guest_token = read_token(cookies) or new_token()
        handshake = read_handshake(scope)._replace(browser=browser_of(guest_token))
        try:
            arrival = await self._arrivals.look_up(handshake)
        except (Refusal, DatabaseError):
            return None
        if arrival is None or arrival.edition.invitation_only:
            return None
        key = (scope["scheme"], headers.get(b"host"), handshake.language, arrival.edition)
        form = await self._forms.get(key, partial(self._make_form, scope, handshake.language))
        if form is None:
            return None
        if arrival.stale:
            self._services.scheduler.spawn(self._note(arrival.stale))
        csrf_secret = csrf.secret_in(cookies) or csrf.new_secret()
        return form.answer(arrival, guest_token, csrf_secret, gzip=takes_gzip(headers))

    async def _note(self, stale: visits.Stale) -> None:
        with suppress(Unavailable):
            await self._services.writer.write_together(visits.mark_all_seen, stale)

    async def _make_form(self, scope: Scope, language: str) -> Form | None:
        guest_token, csrf_secret = new_token(), csrf.new_secret()
        cookies = {
            COOKIE_NAME: guest_token,
            settings.CSRF_COOKIE_NAME: csrf_secret,
            settings.LANGUAGE_COOKIE_NAME: language,
        }
        cookie = "; ".join(map("=".join, cookies.items())).encode()
        page = await ask_as_nobody(self._application, scope, [(b"cookie", cookie)])
        with translation.override(language):
            name = re.escape(escape(guest_name(browser_of(guest_token)))).encode()
        gaps = (
            rb'(?P<offer><script id="offer".*?</script>)|(?P<csrf>(?<="csrfmiddlewaretoken" value=")\w+)'
            rb'|(?P<name>(?<=class="profile-link" title=")%s|%s(?=</span></a>))' % (name, name)
        )
        stencil = Stencil(page.body, re.compile(gaps))
        if page.status != 200 or set(stencil.names) != {"name", "offer", "csrf"}:
            return None
        headers = [header for header in page.headers if header[0].lower() != b"content-length"]
        return Form(headers, guest_token.encode(), csrf_secret.encode(), stencil)


def _look_up(handshakes: list[Handshake]) -> list[Arrival | None]:
    club, today = current_club(), days.today()
    edition = Edition(club.name, club.notice, club.invitation_only, today, has_leader(today))
    return [_arrival(handshake, edition) for handshake in handshakes]


def _arrival(handshake: Handshake, edition: Edition) -> Arrival | None:
    visitor = handshake.visitor()
    with translation.override(handshake.language):
        visit = visits.plain_visit(visitor, handshake.session_key)
        if visit is None:
            return None
        deal = json_script(offer(visitor.player, *deal_to_resume(visitor.player)), "offer")
        return Arrival(edition, visitor.name, deal, visit if any(visit) else None)
