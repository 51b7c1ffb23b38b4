"""The winning line that a run's hints follow. Two searches may disagree, and could send a card back and forth."""

from collections import OrderedDict
from itertools import accumulate

from game.coach.limits import REMEMBERED_PLANS
from game.engine import Action, Position, play


class Plans(OrderedDict[str, tuple[Position, list[Action]]]):
    def remember(self, run_key: str, start: Position, solution: list[Action]) -> None:
        self[run_key] = start, solution
        self.move_to_end(run_key)
        if len(self) > REMEMBERED_PLANS:
            self.popitem(last=False)

    def next_move(self, run_key: str, position: Position) -> Action | None:
        """None unless the position lies on the run's plan."""
        if run_key not in self:
            return None
        self.move_to_end(run_key)
        start, solution = self[run_key]
        # Should the line pass through a position twice, the later move counts.
        return dict(zip(accumulate(solution, play, initial=start), solution, strict=False)).get(position)
