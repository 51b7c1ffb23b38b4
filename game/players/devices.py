"""The browsers that a player uses: keeping their list, and telling one that it was signed out."""

import re

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext as _

from game import clock
from game.models import Device, Player, SignOutNote
from game.players import sessions
from game.queries.players import mark_seen, sign_out_note_at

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


def devices_of(player: Player) -> QuerySet[Device]:
    """The last used first. A row without a cookie counts while its session lasts."""
    has_session = Exists(sessions.unexpired().filter(pk=OuterRef("session_key")))
    return player.devices.filter(Q(browser__isnull=False) | has_session).order_by("-seen_at", "-pk")


def others_than(request: HttpRequest, browser: str, player: Player) -> QuerySet[Device]:
    others = devices_of(player).exclude(browser=browser)
    return others.exclude(session_key=request.session.session_key) if request.session.session_key else others


def register(browser: str, player: Player, label: str, replaces: str = "") -> None:
    """The browser's cookie makes it this player from now on."""
    values = {"player": player, "label": label, "replaces": replaces, "seen_at": clock.now()}
    Device.objects.update_or_create(browser=browser, defaults=values)
    SignOutNote.objects.filter(browser=browser).delete()


def note_visit(device: Device, label: str) -> None:
    """Stores the first visit of each day. A device that a session earned between pages gets its label."""
    now = clock.now()
    if timezone.localdate(device.seen_at) != timezone.localdate(now) or (
        device.session_key and label and not device.label
    ):
        mark_seen(device, now, label)


def explain_sign_out(note: SignOutNote) -> str:
    if note.player.is_guest:
        return _("This device was signed out from another one, which keeps your games. You are a new guest here.")
    text = _("This device is signed out. Your games are safe in the account %(name)s: sign in to go on with them.")
    return text % {"name": note.player.name}


def was_signed_out(browser: str) -> bool:
    """And has loaded no page since. A browser whose new cookie is still on its way was not."""
    note = sign_out_note_at(browser)
    return note is not None and not note.told and not note.player.devices.filter(replaces=browser).exists()
