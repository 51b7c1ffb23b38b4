"""While some of the stock is unseen. Looking through it costs nothing, unless a card has already left the waste."""

import random
from statistics import fmean

from game.engine import DRAW, Action, Position, play
from game.engine.notation import WASTE
from game.solver.honest.calibration import Forecast
from game.solver.honest.knowledge import Knowledge
from game.solver.honest.planning import glance
from game.solver.moves import targets, waste_offset

GUESSES = 32


def first_pass_actions(known: Knowledge) -> list[Action]:
    """Draws up to the next unseen card, or a play from the waste that the next pass would not offer."""
    position = known.game.position
    if waste_offset(position):
        guesses = _guesses(known)
        moves = [DRAW, *(WASTE + target for target in targets(position, position.waste[-1]))]
        return [max(moves, key=lambda move: fmean(glance(play(guess, move)) for guess in guesses))]
    return [DRAW] * (max(len(position.stock) - known.unseen_stock, 0) // position.rules.draw + 1)


def first_pass_forecast(known: Knowledge) -> Forecast:
    return Forecast(known.unseen_reserve, (fmean(map(glance, _guesses(known))),))


def _guesses(known: Knowledge) -> list[Position]:
    """The position, with the unseen cards shuffled."""
    position, reserve, stock = known.game.position, known.unseen_reserve, known.unseen_stock
    unseen, shuffler, guesses = [*position.reserve[:reserve], *position.talon[-stock:]], random.Random(0), []
    for _ in range(GUESSES):
        shuffler.shuffle(unseen)
        guesses.append(
            position._replace(
                reserve=(*unseen[:reserve], *position.reserve[reserve:]),
                talon=(*position.talon[:-stock], *unseen[reserve:]),
            )
        )
    return guesses
