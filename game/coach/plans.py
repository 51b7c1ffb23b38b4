"""The winning line that a run's hints follow. Two searches may disagree, and could send a card back and forth."""

from collections import OrderedDict
from itertools import accumulate

from game.coach.limits import REMEMBERED_PLANS
from game.engine import Action, Position, play

_plans: OrderedDict[str, tuple[Position, list[Action]]] = OrderedDict()


def remember(run_key: str, start: Position, solution: list[Action]) -> None:
    _plans[run_key] = start, solution
    _plans.move_to_end(run_key)
    if len(_plans) > REMEMBERED_PLANS:
        _plans.popitem(last=False)


def next_move(run_key: str, position: Position) -> Action | None:
    """None unless the position lies on the run's plan."""
    if run_key not in _plans:
        return None
    _plans.move_to_end(run_key)
    start, solution = _plans[run_key]
    # Should the line pass through a position twice, the later move counts.
    return dict(zip(accumulate(solution, play, initial=start), solution, strict=False)).get(position)
