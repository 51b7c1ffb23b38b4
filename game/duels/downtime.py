"""Outages, by a duelist's clock. A duel that met one is not rated, and is drawn if that may have decided it."""

from collections.abc import Iterable, Sequence
from datetime import timedelta

from game.contests.outages import RETURN_MS, WAIT_MS, Gap, gaps_among, outages_since
from game.duels import limits
from game.duels.models import Duelist
from game.models.outage import Outage


def outages_around(duelists: Iterable[Duelist]) -> list[Outage]:
    first = min((duelist.starts_at for duelist in duelists), default=None)
    return outages_since(first - timedelta(milliseconds=limits.COUNTDOWN_MS)) if first else []


def met_by(duelist: Duelist, outages: Sequence[Outage], before_ms: int = limits.TIME_LIMIT_MS) -> list[Gap]:
    """From the countdown to the duelist's end."""
    until_ms = before_ms if duelist.lasted_ms is None else min(duelist.lasted_ms, before_ms)
    return gaps_among(outages, duelist.starts_at, until_ms, from_ms=-limits.COUNTDOWN_MS)


def held_up(gaps: Iterable[Gap], win_ms: int | None) -> bool:
    """Whether a win may have been made long before it arrived."""
    return win_ms is not None and any(win_ms <= gap.to_ms + RETURN_MS for gap in gaps)


def cut_off(gaps: Iterable[Gap], at_ms: int) -> bool:
    """Whether a page cannot be expected to have sent its moves by then."""
    return any(at_ms < gap.to_ms + WAIT_MS for gap in gaps)
