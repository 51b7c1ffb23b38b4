"""The browsers that a player uses: keeping their list, and telling one that it was signed out."""

import re
from datetime import datetime, timedelta

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game import clock
from game.models import Device, Player
from game.players.cookie import browser_of, new_token
from game.players.visitor import ADMIN_ONLY, Visitor
from game.queries.rows import newest

SEEN_PRECISION = timedelta(hours=1)

# The first match counts, since each browser also claims to be the ones below it.
_BROWSERS = {
    "Edge": r"Edg\w*/",
    "Opera": "OPR/",
    "Samsung Internet": "SamsungBrowser/",
    "Firefox": "Firefox/|FxiOS/",
    "Chrome": "Chrome/|CriOS/",
    "Safari": "Safari/",
}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")} | {"Chromebook": "CrOS"}


def label_of(request: HttpRequest) -> str:
    """Such as "Firefox · Android". It holds none of the client's own text."""
    agent = request.headers.get("User-Agent", "")[:500]
    names = (next((name for name in kind if re.search(kind[name], agent)), "") for kind in (_BROWSERS, _SYSTEMS))
    return " · ".join(filter(None, names))


def device_at(browser: str) -> Device | None:
    return newest(Device, browser=browser)


def devices_of(player: Player) -> QuerySet[Device]:
    """Those that are signed in, the last used first."""
    has_session = Exists(_sessions().filter(pk=OuterRef("session_key")))
    return player.devices.filter(Q(linked=True) | has_session).order_by("-seen_at", "-pk")


def others_than(request: HttpRequest, visitor: Visitor, player: Player) -> QuerySet[Device]:
    """A sign-in is told by its session, since a copy of the browser has the same cookie."""
    own = Q(session_key=request.session.session_key) if request.session.session_key else Q()
    return devices_of(player).exclude(own if visitor.signed_in else own | Q(browser=visitor.browser))


def list_every_session(player: Player) -> None:
    """Gives a row to each of the account's sessions that has none: the admin's, and some from earlier releases."""
    if player.user is None:
        return
    owner, store = (str(player.user.pk), player.user.get_session_auth_hash()), SessionStore()
    for session in _sessions().exclude(pk__in=Device.objects.values("session_key")):
        content = store.decode(session.session_data)
        if (content.get(SESSION_KEY), content.get(HASH_SESSION_KEY)) == owner:
            seen_at = clock.now() if content.get(ADMIN_ONLY) else stored_at(session)
            Device.objects.create(browser=_no_browser(), player=player, session_key=session.pk, seen_at=seen_at)


def stored_at(session: Session) -> datetime:
    return session.expire_date - timedelta(seconds=settings.SESSION_COOKIE_AGE)


@transaction.atomic
def register(browser: str, player: Player, label: str, session_key: str = "") -> None:
    """Without a session, the browser's cookie makes it this player from now on."""
    if session_key:
        Device.objects.filter(session_key=session_key).exclude(browser=browser).delete()
        # A copy of this browser signed in before. It stays listed, and takes a cookie of its own at its next page.
        _signed_in_copies(browser, session_key).update(browser=_no_browser())
    values = {"player": player, "label": label, "session_key": session_key, "linked": not session_key}
    Device.objects.update_or_create(browser=browser, defaults=values | {"told": False, "seen_at": clock.now()})


def shares_cookie(request: HttpRequest, visitor: Visitor) -> bool:
    """Whether a copy of this browser has signed in too, as an iPhone's installed app can."""
    return bool(visitor.signed_in) and _signed_in_copies(visitor.browser, request.session.session_key or "").exists()


def note_visit(request: HttpRequest, visitor: Visitor) -> Device | None:
    """Keeps the browser's row up to date. Gives it if the browser is signed out."""
    device = device_at(visitor.browser)
    if visitor.signed_in:
        session_key = request.session.session_key
        if visitor.player and session_key and not (device and device.session_key == session_key and not device.told):
            register(visitor.browser, visitor.player, label_of(request), session_key)
    elif device and not device.linked:
        return device
    if device and abs(clock.now() - device.seen_at) > SEEN_PRECISION:
        Device.objects.filter(pk=device.pk).update(seen_at=clock.now())
    return None


def explain_sign_out(device: Device) -> str:
    if device.player.is_guest:
        return _("This device was signed out from another one, which keeps your games. You are a new guest here.")
    text = _("This device is signed out. Your games are safe in the account %(name)s: sign in to go on with them.")
    return text % {"name": device.player.name}


def was_signed_out(browser: str) -> bool:
    """From another device, and has loaded no page since."""
    device = device_at(browser)
    return device is not None and not (device.linked or device.session_key or device.told)


def _sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__gt=clock.now())


def _signed_in_copies(browser: str, session_key: str) -> QuerySet[Device]:
    other_session = _sessions().filter(pk=OuterRef("session_key")).exclude(pk=session_key)
    return Device.objects.filter(Exists(other_session), browser=browser)


def _no_browser() -> str:
    """For a row that is known by its session alone."""
    return browser_of(new_token())
