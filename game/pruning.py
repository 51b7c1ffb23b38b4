"""Removing what nobody can come back to. Runs once a day, in one process."""

import logging
from datetime import datetime, timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, Q, QuerySet

from game import clock, limits, modes
from game.models import Device, DeviceCode, FormReceipt, Player, Run, SignOutNote, SocketEnding
from game.players.cookie import COOKIE_LIFE
from game.realtime.services import Services

logger = logging.getLogger(__name__)

ABANDONED_AFTER = COOKIE_LIFE + timedelta(days=2)
GUESTS_PER_QUERY = 500
ROWS_PER_WRITE = 500
RUNS_PER_WRITE = 200


async def prune_daily(services: Services) -> datetime:
    await services.scheduler.with_lease("pruning", timedelta(hours=12), lambda: prune(services))
    return clock.now() + timedelta(days=1)


async def prune(services: Services) -> None:
    while await services.write(_remove_expired):
        pass
    last_id = removed = 0
    while batch := await services.read(_next_abandoned, last_id):
        # One guest a write, since moves share the commit.
        for last_id in batch:
            while await services.write(_thin_out, last_id):
                pass
            removed += await services.write(_prune_guest, last_id)
    if removed:
        logger.info("Removed %d abandoned guests", removed)


def _abandoned() -> QuerySet[Player]:
    """Guests whose cookie has expired, who never won, and who have something left to remove."""
    cutoff = clock.now() - ABANDONED_AFTER
    runs = Run.objects.filter(player=OuterRef("pk"))
    return Player.objects.filter(
        ~Exists(runs.filter(Q(won_at__isnull=False) | Q(active_at__gte=cutoff))),
        ~Exists(runs) | Exists(_prunable(runs)),
        user=None,
        seen_at__lt=cutoff,
    )


def _prunable(runs: QuerySet[Run]) -> QuerySet[Run]:
    return runs.filter(kind__in=[kind for kind, mode in modes.installed.items() if mode.prunable])


def _next_abandoned(after_id: int) -> list[int]:
    return list(_abandoned().filter(pk__gt=after_id).order_by("pk").values_list("pk", flat=True)[:GUESTS_PER_QUERY])


def _thin_out(player_id: int) -> bool:
    """Removes some runs of a guest who has too many for one write. False once the rest fit."""
    runs = _prunable(Run.objects.filter(player=player_id)).select_for_update().order_by("pk")
    run_ids = list(runs.values_list("pk", flat=True)[: RUNS_PER_WRITE + 1])
    if len(run_ids) <= RUNS_PER_WRITE or not _locked_if_abandoned(player_id):
        return False
    Run.objects.filter(pk__in=run_ids[:-1]).delete()
    return True


def _prune_guest(player_id: int) -> bool:
    list(Run.objects.select_for_update().filter(player=player_id).order_by("pk").values_list("pk"))
    guest = _locked_if_abandoned(player_id)
    if guest is None:
        return False
    _prunable(guest.runs.all()).delete()
    for relation in Player._meta.related_objects:
        model = relation.field.model
        if model is not Device and model._default_manager.filter(**{relation.field.name: guest}).exists():
            return False
    guest.delete()
    return True


def _locked_if_abandoned(player_id: int) -> Player | None:
    return _abandoned().select_for_update(of=["self"]).filter(pk=player_id).first()


def _remove_expired() -> int:
    now = clock.now()
    used_later = Device.objects.filter(player=OuterRef("player"), seen_at__gt=OuterRef("seen_at"))
    expired: list[QuerySet[Any]] = [
        Session.objects.filter(expire_date__lt=now),
        SocketEnding.objects.filter(made_at__lt=now - SocketEnding.KEPT),
        FormReceipt.objects.filter(sent_at__lt=now - limits.FORM_MEMORY),
        DeviceCode.objects.filter(made_at__lt=now - limits.DEVICE_CODE_LIFE),
        SignOutNote.objects.filter(made_at__lt=now - ABANDONED_AFTER),
        # A guest's last device goes only with the guest.
        Device.objects.filter(Q(player__user__isnull=False) | Exists(used_later), seen_at__lt=now - ABANDONED_AFTER),
    ]
    return sum(rows.filter(pk__in=rows.values("pk")[:ROWS_PER_WRITE]).delete()[0] for rows in expired)
