"""Who was in a group on which day, and under what name."""

import unicodedata
from collections.abc import Iterable, Mapping
from datetime import date, datetime
from functools import lru_cache
from typing import Any, NamedTuple

from game import days

DAYS_REMEMBERED = 4


class Stay(NamedTuple):
    """A present or past membership."""

    player_id: int
    name: str
    players_name: str
    joined_at: datetime
    backdated: bool
    left_at: datetime | None


class Roster:
    """A group's stays and seasons as of one stamp. All requests of a process share it, so none may change it."""

    def __init__(self, stamp: str, stays: list[Stay], seasons: Iterable[Any]) -> None:
        self.stamp, self.seasons, self._stays = stamp, seasons, stays
        self._names = lru_cache(DAYS_REMEMBERED)(lambda end: told_apart(stay[:3] for stay in self._stays_at(end)))

    def stays(self, day: date | None = None) -> list[Stay]:
        """In the order of joining. A day that is over has those who were members at its end."""
        return self._stays_at(_end_if_over(day))

    def names(self, day: date | None = None) -> Mapping[int, str]:
        return self._names(_end_if_over(day))

    def _stays_at(self, end: datetime | None) -> list[Stay]:
        if end is None:
            return [stay for stay in self._stays if stay.left_at is None]
        joined = (stay for stay in self._stays if stay.backdated or stay.joined_at < end)
        return [stay for stay in joined if not (stay.left_at and stay.left_at < end)]


def _end_if_over(day: date | None) -> datetime | None:
    return days.ends_at(day) if day and day < days.today() else None


def told_apart(people: Iterable[tuple[int, str, str]]) -> dict[int, str]:
    """The first Jan stays Jan, and the next is Jan (2), unless somebody has chosen that for a name."""
    names = {player_id: in_group or own for player_id, in_group, own in people}
    chosen, given = {_folded(name) for name in names.values()}, set()
    if len(chosen) == len(names):
        return names
    for player_id, name in names.items():
        label, number = name, 1
        while _folded(label) in given or (number > 1 and _folded(label) in chosen):
            number += 1
            label = f"{name} ({number})"
        given.add(_folded(label))
        names[player_id] = label
    return names


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
