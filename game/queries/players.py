"""Finding a player, mostly from a browser's cookie, which every request and every socket does."""

from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet

from game.models import Device, Player, SignOutNote
from game.queries.prepared import execute, prepared

_LINK = f"""
    INSERT INTO {Device._meta.db_table} (browser, player_id, seen_at, session_key, replaces, label)
    VALUES (%s, %s, %s, '', '', '') ON CONFLICT DO NOTHING
"""


def player_at(browser: str) -> Player | None:
    found = _player_at(browser)
    return found[0] if found else None


def player_with_id(player_id: int) -> Player | None:
    return next(iter(_player_with_id(player_id)), None)


def device_at(browser: str) -> Device | None:
    return next(iter(_device_at(browser)), None)


def sign_out_note_at(browser: str) -> SignOutNote | None:
    return next(iter(_sign_out_note_at(browser)), None)


@transaction.atomic(savepoint=False)
def insert_guest(browser: str, name: str) -> Player | None:
    """With their device. None if the browser has one already."""
    guest = Player.objects.create(name=name)
    if execute(_LINK, browser, guest.pk, guest.seen_at):
        return guest
    guest.delete()
    return None


@transaction.atomic
def mark_seen(device: Device, at: datetime, label: str) -> None:
    execute(f"UPDATE {Player._meta.db_table} SET seen_at = %s WHERE id = %s", at, device.player_id)
    execute(f"UPDATE {Device._meta.db_table} SET seen_at = %s, label = %s WHERE id = %s", at, label, device.pk)


@prepared
def _player_at(browser: str) -> QuerySet[Player]:
    return Player.objects.filter(devices__browser=browser)


@prepared
def _player_with_id(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id)


@prepared
def _device_at(browser: str) -> QuerySet[Device]:
    return Device.objects.filter(browser=browser)


@prepared
def _sign_out_note_at(browser: str) -> QuerySet[SignOutNote]:
    return SignOutNote.objects.filter(browser=browser)
