"""How much of a history a player's page reads, so that an old hand's page costs no more than a newcomer's."""

from collections.abc import Iterable
from typing import NamedTuple, Self

LISTED = 7
COUNTED = 500


class HeadToHead(NamedTuple):
    """How the viewer of a page has fared against its player."""

    won: int
    drawn: int
    lost: int

    @classmethod
    def of(cls, leads: Iterable[int]) -> Self | None:
        """A lead is positive where the viewer came out ahead. None if the two never met."""
        signs = [(lead > 0) - (lead < 0) for lead in leads]
        return cls(signs.count(1), signs.count(0), signs.count(-1)) if signs else None
