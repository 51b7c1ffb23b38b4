"""Signing a player's devices out from afar."""

from collections.abc import Iterable

from django.contrib.sessions.models import Session
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game.models import Device, DeviceCode, Player
from game.players.devices import devices_of, label_of, list_every_session, others_than, register
from game.players.middleware import VisitorRequest, renew_token
from game.players.visitor import Visitor
from game.queries.locks import locked_player
from game.realtime.open_sockets import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from game.refusals import Illegal
from leaderboard.accounts import admin_sign_in


def sign_out(devices: Iterable[Device], close_code: int) -> None:
    """Each keeps its row, so that its next page can say what happened."""
    for device in devices:
        Session.objects.filter(pk=device.session_key).delete()
        Player.objects.filter(pk=device.player_id, browser=device.browser).update(browser=None)
        DeviceCode.objects.filter(browser=device.browser).delete()
        Device.objects.filter(pk=device.pk).update(linked=False, session_key="", told=False)
        _end_sockets_of(device, close_code)


def _end_sockets_of(device: Device, close_code: int) -> None:
    if device.session_key:
        end_sockets(close_code, session_key=device.session_key)
    else:
        end_sockets(close_code, browser=device.browser)


@transaction.atomic
def sign_out_others(request: VisitorRequest, device_id: int | None = None) -> None:
    """All the visitor's other devices, or one of them."""
    visitor = request.visitor
    if visitor.player is None:
        return
    player = locked_player(visitor.player.pk)
    list_every_session(player)
    others = others_than(request, visitor, player)
    # Two devices that sign each other out at once must not leave a guest's games with neither.
    if player.is_guest and others.exists() and not devices_of(player).filter(browser=visitor.browser).exists():
        raise Illegal(_("This device has been signed out."))
    sign_out(others if device_id is None else others.filter(pk=device_id), SIGNED_OUT)


@transaction.atomic
def leave_copies_behind(request: VisitorRequest) -> str | None:
    """Gives the browser new cookies and signs out the old ones, which a copy of it may hold.

    A guest has nothing but the cookie, and the new one may never arrive. So theirs stays good for now, and this gives a
    ticket for `sign_out_former`.
    """
    visitor, label = request.visitor, label_of(request)
    if visitor.player is None:
        return None
    player = locked_player(visitor.player.pk)
    register(visitor.browser, player, label, _own_session(request, visitor))
    renew_token(request)
    if player.is_guest:
        register(request.visitor.browser, player, label)
        return _ticket_signer(request.visitor).sign(visitor.browser)
    if visitor.signed_in:
        admin_sign_in.keep_age(request.session)
    # This browser's other tabs have the same sockets as a copy, and must come back.
    sign_out(player.devices.filter(browser=visitor.browser), IDENTITY_CHANGED)
    if visitor.signed_in:
        request.session.cycle_key()
    register(request.visitor.browser, player, label, _own_session(request, visitor))
    return None


@transaction.atomic
def sign_out_former(visitor: Visitor, ticket: str) -> bool:
    """False if the ticket is another browser's, or is used."""
    try:
        browser = _ticket_signer(visitor).unsign(ticket)
    except BadSignature:
        return False
    if visitor.player is None:
        return False
    devices = devices_of(locked_player(visitor.player.pk))
    former = list(devices.filter(browser=browser)) if devices.filter(browser=visitor.browser).exists() else []
    sign_out(former, IDENTITY_CHANGED)
    return bool(former)


def _own_session(request: VisitorRequest, visitor: Visitor) -> str:
    return (request.session.session_key or "") if visitor.signed_in else ""


def _ticket_signer(visitor: Visitor) -> Signer:
    return Signer(salt=f"former cookie of {visitor.browser}")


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
