"""A visit to a page that asks nothing of VisitorMiddleware but to note its time."""

from typing import NamedTuple

from game import clock
from game.models import Device, Player
from game.players import devices
from game.players.middleware import SEEN_PRECISION
from game.players.names import guest_name
from game.players.visitor import Visitor
from game.queries.players import mark_seen


class Stale(NamedTuple):
    """The rows whose time of the last visit is out of date."""

    player_id: int | None
    device_id: int | None


def plain_visit(visitor: Visitor, session_key: str | None) -> Stale | None:
    """None if the browser has been signed in or out, or its guest's name belongs to another language."""
    player, device, now = visitor.player, devices.device_at(visitor.browser), clock.now()
    if session_key:
        is_plain = visitor.signed_in and device and device.session_key == session_key and not device.told
    else:
        is_plain = device is None or device.linked
    if not is_plain:
        return None
    is_own_guest = player and player.browser == visitor.browser
    if player and is_own_guest and player.name != guest_name(visitor.browser) and visitor.has_made_up_name:
        return None
    return Stale(
        player.pk if player and now - player.seen_at > SEEN_PRECISION else None,
        device.pk if device and abs(now - device.seen_at) > devices.SEEN_PRECISION else None,
    )


def mark_all_seen(visits: list[Stale]) -> list[Stale]:
    mark_seen(Player, [visit.player_id for visit in visits if visit.player_id])
    mark_seen(Device, [visit.device_id for visit in visits if visit.device_id])
    return visits
