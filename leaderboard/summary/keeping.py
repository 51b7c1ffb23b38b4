"""Keeps a player's stored summary true, without help from moves, merges or moderators.

Each run says whose summary holds it, so one that is new, has changed hands or is played on shows itself: see
`game.models.run.UNSUMMED`. Reading adds those to the stored figures. Where adding will not do, all is counted again.
"""

import time
from contextlib import suppress
from datetime import tzinfo
from typing import Any

import msgspec
from django.db import IntegrityError, transaction
from django.db.models import F

from game.models import Player, Run
from game.realtime.database import OUTAGES
from leaderboard.models import Summary
from leaderboard.summary import tries
from leaderboard.summary.figures import FORMAT, History, OutOfOrder
from leaderboard.summary.tries import ROWS_PER_QUERY, Try

# Up to this many runs are added afresh at each reading, so that most readings write nothing.
MOST_LEFT_UNSUMMED = 20
READINGS = 3
# SQLite has one lock for all writers, and moves must get their turn.
SECONDS_BETWEEN_STEPS = 0.01

# What a player without a row has: no runs are summed, and the version is 0.
_NOTHING_STORED = (0, msgspec.json.encode(History()).decode())


def history_of(player: Player | None, zone: tzinfo | None = None) -> History:
    """With `zone`, dailies that lack the player's own day get it."""
    if player is None:
        return History()
    hidden = tries.hidden_runs(player)
    with suppress(OutOfOrder):
        for _reading in range(READINGS):
            if history := _add_unsummed(player, hidden, zone):
                return history
    return _count_again(player, hidden, zone)


def forget(player: Player, **_: Any) -> None:
    """For a player who has lost runs."""
    Summary.objects.filter(player=player).update(version=F("version") + 1, figures="")


def _add_unsummed(player: Player, hidden: set[int], zone: tzinfo | None) -> History | None:
    """None if another request stored the summary meanwhile. Raises OutOfOrder."""
    version, text = _stored(player)
    history = _decoded(text)
    if not version:
        history.hidden = hidden
    deals = list(tries.unsummed(player).values_list("deal", flat=True)[:ROWS_PER_QUERY])
    if history.hidden != hidden or (zone and history.lacks_own_days) or len(deals) == ROWS_PER_QUERY:
        raise OutOfOrder
    if not deals:
        return history if _stored(player)[0] == version else None
    current = tries.of_deals(player, set(deals), zone)
    if _stored(player)[0] != version:
        return None
    history.add(_as_summed(player, current), current)
    if len(deals) > MOST_LEFT_UNSUMMED:
        with suppress(*OUTAGES):  # On a full disk the figures are still shown.
            _store(player, version, history, [one for one in current if not one.is_summed(player)])
    return history


def _count_again(player: Player, hidden: set[int], zone: tzinfo | None) -> History:
    with suppress(*OUTAGES):
        while _mark_some(player) == ROWS_PER_QUERY:
            time.sleep(SECONDS_BETWEEN_STEPS)
    version, _text = _stored(player)
    current = list(tries.of_all_time(player, zone))
    history = History(hidden=hidden)
    history.add([], _as_summed(player, current))
    with suppress(*OUTAGES):
        _store(player, version, history, [])
    if not all(one.is_summed(player) for one in current):
        history = History(hidden=hidden)
        history.add([], current)
    return history


def _stored(player: Player) -> tuple[int, str]:
    return next(iter(Summary.objects.filter(player=player).values_list("version", "figures")), _NOTHING_STORED)


def _decoded(text: str) -> History:
    with suppress(msgspec.DecodeError):
        if (history := msgspec.json.decode(text, type=History)).format == FORMAT:
            return history
    raise OutOfOrder


def _as_summed(player: Player, current: list[Try]) -> list[Try]:
    return [one.as_summed() for one in current if one.summed_for == player.pk]


@transaction.atomic
def _store(player: Player, version: int, history: History, added: list[Try]) -> None:
    """Does nothing if the summary, or a run that it now holds, has changed since it was read."""
    runs = Run.objects.filter(pk__in=[one.id for one in added]).select_for_update(no_key=True, skip_locked=True)
    if set(runs.values_list("pk", "player", "seq")) != {(one.id, player.pk, one.seq) for one in added}:
        return
    if _replace(player, version, msgspec.json.encode(history).decode()):
        _mark(player, [one.id for one in added])


@transaction.atomic
def _mark_some(player: Player) -> int:
    """A short step ahead of counting again. It leaves the stored figures void."""
    runs = tries.unsummed(player).select_for_update(no_key=True, skip_locked=True)
    run_ids = list(runs.values_list("pk", flat=True)[:ROWS_PER_QUERY])
    return _mark(player, run_ids) if run_ids and _replace(player, _stored(player)[0], "") else 0


def _replace(player: Player, version: int, figures: str) -> bool:
    """Waits for no merge or deletion: those have locked the player."""
    if not Player.objects.select_for_update(no_key=True, skip_locked=True).filter(pk=player.pk).values_list("pk"):
        return False
    if version:
        return bool(Summary.objects.filter(player=player, version=version).update(version=version + 1, figures=figures))
    with suppress(IntegrityError), transaction.atomic():
        return bool(Summary.objects.create(player=player, version=1, figures=figures))
    return False


def _mark(player: Player, run_ids: list[int]) -> int:
    """The new revision makes each socket read its run again, and so learn that the next action must say so."""
    return Run.objects.filter(pk__in=run_ids).update(summed_for=player.pk, summed_seq=None, revision=F("revision") + 1)
