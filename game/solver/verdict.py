"""What a search answers."""

from enum import StrEnum
from typing import NamedTuple

from game.engine import Action

DEFAULT_MEGABYTES = 512


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


class SearchResult(NamedTuple):
    verdict: Verdict
    solution: list[Action] | None = None
    positions: int = 0  # how many the search looked at
