"""A plan, and how to follow it from wherever a player has drawn to."""

from typing import NamedTuple

from game.engine import DRAW, Action, Position, play
from game.engine.notation import WASTE
from game.solver.honest.calibration import Forecast
from game.solver.moves import draws_to_reach


class Plan(NamedTuple):
    start: Position
    actions: tuple[Action, ...]  # none if it gives up
    forecast: Forecast

    def rest_from(self, position: Position) -> list[Action] | None:
        """What is left to do, or None if `position` is not on the way. Draws that lost nothing are made up for."""
        planned = self.start
        if not self.actions:
            return [] if same_cards(planned, position) and _reaches_all(position, planned) else None
        for done, action in enumerate(self.actions):
            if same_cards(planned, position):
                return _drawing_from(position, planned, list(self.actions[done:]))
            planned = play(planned, action)
        return None


def same_cards(one: Position, other: Position) -> bool:
    """Whether the two differ at most in how many cards lie on the waste."""
    return one._replace(turned=other.turned) == other


def _reaches_all(position: Position, planned: Position) -> bool:
    return draws_to_reach(position).keys() >= draws_to_reach(planned).keys()


def _drawing_from(position: Position, planned: Position, actions: list[Action]) -> list[Action] | None:
    """The actions, with the draws before their first play from the waste counted anew."""
    for index, action in enumerate(actions):
        if action.startswith(WASTE):
            draws = draws_to_reach(position).get(planned.turned)
            before = [move for move in actions[:index] if move != DRAW]
            return None if draws is None else before + [DRAW] * draws + actions[index:]
        planned = play(planned, action)
    return actions if _reaches_all(position, planned) else None
