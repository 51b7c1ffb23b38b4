"""Signing a player's devices out from afar."""

from collections.abc import Iterable

from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game.models import Device, DeviceCode, Player
from game.players.devices import devices_of
from game.players.visitor import Visitor
from game.queries.locks import locked_player
from game.realtime.open_sockets import SIGNED_OUT, end_sockets
from game.refusals import Illegal


def sign_out(devices: Iterable[Device], close_code: int) -> None:
    """Each keeps its row, so that its next page can say what happened."""
    for device in devices:
        Session.objects.filter(pk=device.session_key).delete()
        Player.objects.filter(pk=device.player_id, browser=device.browser).update(browser=None)
        DeviceCode.objects.filter(browser=device.browser).delete()
        Device.objects.filter(pk=device.pk).update(linked=False, session_key="", told=False)
        end_sockets(close_code, browser=device.browser)


@transaction.atomic
def sign_out_others(visitor: Visitor, device_id: int | None = None) -> None:
    """All the visitor's other devices, or one of them."""
    if visitor.player is None:
        return
    devices = devices_of(locked_player(visitor.player.pk))
    others = devices.exclude(browser=visitor.browser)
    # Two devices that sign each other out at once must not leave a guest's games with neither.
    if visitor.player.is_guest and others.exists() and not devices.filter(browser=visitor.browser).exists():
        raise Illegal(_("This device has been signed out."))
    sign_out(others if device_id is None else others.filter(pk=device_id), SIGNED_OUT)


@transaction.atomic
def unlink(visitor: Visitor) -> None:
    """For a browser that is a player by its cookie alone."""
    if visitor.player is None:
        return
    devices = devices_of(locked_player(visitor.player.pk))
    if visitor.player.is_guest and not devices.exclude(browser=visitor.browser).exists():
        raise Illegal(_("Only this device has your games. Make an account or add a device first."))
    sign_out(devices.filter(browser=visitor.browser), SIGNED_OUT)
    Device.objects.filter(browser=visitor.browser).delete()
