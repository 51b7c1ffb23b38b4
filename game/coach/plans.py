"""The lines that runs' hints follow. Two searches may disagree, and could send a card back and forth."""

from collections import OrderedDict
from collections.abc import Hashable
from itertools import accumulate
from typing import Generic, TypeVar

from game.coach.limits import REMEMBERED_PLANS
from game.engine import Action, Position, play

Note = TypeVar("Note")


class Plans(Generic[Note]):
    """By run. A plan is kept with a note of the caller's own."""

    def __init__(self) -> None:
        self._plans: OrderedDict[Hashable, tuple[Position, list[Action], Note]] = OrderedDict()

    def remember(self, run: Hashable, start: Position, moves: list[Action], note: Note) -> None:
        self._plans[run] = start, moves, note
        self._plans.move_to_end(run)
        if len(self._plans) > REMEMBERED_PLANS:
            self._plans.popitem(last=False)

    def rest(self, run: Hashable, position: Position) -> tuple[list[Action], Note] | None:
        """The moves still to make. None unless the position lies on the run's plan, before its end."""
        if run not in self._plans:
            return None
        self._plans.move_to_end(run)
        start, moves, note = self._plans[run]
        # Should the line pass through a position twice, the later move counts.
        made = dict(zip(accumulate(moves, play, initial=start), range(len(moves)), strict=False)).get(position)
        return None if made is None else (moves[made:], note)
