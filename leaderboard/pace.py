"""Telling a win that is faster than a person can play."""

from collections.abc import Iterable

from django.conf import settings

from game.engine.notation import CARD_MOVES
from game.runs import journal


def hand_moves(entries: Iterable[journal.Entry]) -> int:
    """Draws, undos and auto-finish are left out, and a whole column counts once."""
    return sum(entry.action in CARD_MOVES for entry in entries)


def is_too_fast(elapsed_ms: int, moved_by_hand: int) -> bool:
    return bool(settings.CANFIELD_LIMITS) and elapsed_ms < moved_by_hand * settings.CANFIELD_PACE_MS
