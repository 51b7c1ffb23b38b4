"""While some of the stock is unseen. Looking through it costs nothing, unless a card has already left the waste."""

import random
from statistics import fmean

from game.engine import DRAW, Action, Position, play
from game.engine.notation import WASTE
from game.solver.honest.knowledge import Knowledge
from game.solver.honest.planning import glance
from game.solver.moves import targets, waste_offset

GUESSES = 32


def first_pass_plan(known: Knowledge) -> tuple[list[Action], float]:
    """Draws up to the next unseen card, or a play from the waste that the next pass would not offer."""
    position, guesses = known.game.position, _guesses(known)
    odds = _chance(guesses, known)
    while len(position.stock) > known.unseen_stock and not waste_offset(position):
        position = play(position, DRAW)
        if len(position.stock) < known.unseen_stock:
            return _draws_between(known.game.position, position), odds
    if waste_offset(position):
        moves = [DRAW, *(WASTE + target for target in targets(position, position.waste[-1]))]
        return [max(moves, key=lambda move: _chance([play(guess, move) for guess in guesses], known))], odds
    return _draws_between(known.game.position, play(position, DRAW)), odds


def first_pass_chance(known: Knowledge) -> float:
    return _chance(_guesses(known), known)


def _draws_between(before: Position, after: Position) -> list[Action]:
    return [DRAW] * -((before.turned - after.turned) // before.rules.draw)


def _chance(guesses: list[Position], known: Knowledge) -> float:
    return fmean(glance(guess) for guess in guesses)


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
