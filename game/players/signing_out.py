"""Every way in which a device stops being its player."""

from collections.abc import Iterable
from typing import Any

from django.contrib.auth.models import User
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game import clock
from game.models import Device, DeviceCode, Player, SignOutNote
from game.players import devices, sessions
from game.players.cookie import browser_of, new_token, token_of_session
from game.players.middleware import VisitorRequest, become_new_guest, renew_token
from game.players.sockets import IDENTITY_CHANGED, SIGNED_OUT, end_sockets
from game.players.visitor import Visitor
from game.queries.locks import lock_account, locked_player
from game.refusals import Illegal


def sign_out(leaving: Iterable[Device], close_code: int) -> None:
    for device in leaving:
        Session.objects.filter(pk=device.session_key).delete()
        _unlink(device, close_code)


def leave_note(browser: str, player_id: int) -> None:
    """So that the next page that comes with this cookie can say where the games are."""
    values = {"player_id": player_id, "told": False, "made_at": clock.now()}
    SignOutNote.objects.update_or_create(browser=browser, defaults=values)


@transaction.atomic
def sign_out_self(request: VisitorRequest) -> None:
    visitor = request.visitor
    if visitor.player:
        player = locked_player(visitor.player.pk)
        if player.is_guest and not player.devices.exclude(browser=visitor.browser).exists():
            raise Illegal(_("Only this device has your games. Make an account or add a device first."))
        sign_out(player.devices.filter(browser=visitor.browser), SIGNED_OUT)
        SignOutNote.objects.filter(browser=visitor.browser).delete()
    become_new_guest(request)


def sign_out_with_session(request: VisitorRequest, user: User | None, **_: Any) -> None:
    """Receives `user_logged_out`."""
    is_on_site = hasattr(request, "visitor") and not request.session.get(sessions.ADMIN_ONLY)
    if user and is_on_site and request.visitor.user == user:
        sign_out_self(request)


@transaction.atomic
def sign_out_others(request: VisitorRequest, device_id: int | None = None) -> None:
    """One of the visitor's other devices, or all of them and any copy of this one."""
    visitor = request.visitor
    if visitor.player is None:
        return
    lock_account(visitor.player.user_id)
    player = locked_player(visitor.player.pk)
    # Two devices that sign each other out at once must not leave a guest's games with neither.
    if (own := player.devices.filter(browser=visitor.browser).first()) is None:
        raise Illegal(_("This device has been signed out."))
    sessions.list_every_session(player)
    others = devices.others_than(request, visitor.browser, player)
    sign_out(others if device_id is None else others.filter(pk=device_id), SIGNED_OUT)
    if device_id is None:
        _leave_copies_behind(request, own)


@transaction.atomic
def sign_out_replaced(visitor: Visitor) -> None:
    """The browser has shown its new cookie, so the one before it can go."""
    if (device := visitor.device) and device.replaces:
        player = locked_player(device.player_id)
        if player.devices.filter(pk=device.pk, replaces=device.replaces).update(replaces=""):
            sign_out(player.devices.filter(browser=device.replaces), IDENTITY_CHANGED)
            end_sockets(IDENTITY_CHANGED, browser=device.replaces)
        device.replaces = ""


def sign_out_everywhere(instance: User, **_: Any) -> None:
    """Upon a new password or a deactivation. Whoever typed the password keeps a session, which earns a new device."""
    # Django holds on to a newly set password until the save is over.
    if getattr(instance, "_password", None) is None and instance.is_active:
        return
    with transaction.atomic():
        for player in Player.objects.select_for_update(no_key=True).filter(user=instance):
            for device in player.devices.all():
                _unlink(device, IDENTITY_CHANGED)


def earned_under_another_key() -> list[Device]:
    """A backup holds the secret key and the sessions, from which these cookies follow. So a new key must end them."""
    earned = Device.objects.exclude(session_key="").exclude(browser=None)
    return [device for device in earned if device.browser != browser_of(token_of_session(device.session_key))]


def _unlink(device: Device, close_code: int) -> None:
    Device.objects.filter(pk=device.pk).delete()
    if device.browser:
        DeviceCode.objects.filter(browser=device.browser).delete()
        leave_note(device.browser, device.player_id)
        end_sockets(close_code, browser=device.browser)


def _leave_copies_behind(request: VisitorRequest, own: Device) -> None:
    """Gives the browser new cookies, since a copy of it may hold the old ones. Its own tabs' sockets come back."""
    label, former, user = devices.label_of(request), request.visitor.browser, request.user
    if own.player.is_guest:
        # A guest has nothing but the cookie, and the new one may never arrive. So the old one stays good until then.
        renew_token(request, new_token())
        devices.register(request.visitor.browser, own.player, label, replaces=former)
    elif isinstance(user, User):
        sessions.keep_age(request.session)
        request.session.cycle_key()
        sign_out([own], IDENTITY_CHANGED)
        session_key = request.session.session_key or ""
        sessions.link_device(user, session_key, label=label)
        renew_token(request, token_of_session(session_key))
    else:
        sign_out([own], IDENTITY_CHANGED)
        renew_token(request, new_token())
        devices.register(request.visitor.browser, own.player, label)
