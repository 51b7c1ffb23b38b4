"""The browsers that a player uses: keeping their list, and telling one that it was signed out."""

import re
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from game import clock
from game.models import Device, Player
from game.players.visitor import Visitor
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
    has_session = Exists(Session.objects.filter(pk=OuterRef("session_key"), expire_date__gt=clock.now()))
    return player.devices.filter(Q(linked=True) | has_session).order_by("-seen_at", "-pk")


def register(browser: str, player: Player, label: str, session_key: str = "") -> None:
    """Without a session, the browser's cookie makes it this player from now on."""
    values = {"player": player, "label": label, "session_key": session_key, "linked": not session_key}
    Device.objects.update_or_create(browser=browser, defaults=values | {"told": False, "seen_at": clock.now()})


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
