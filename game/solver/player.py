"""A simulated player, to grade deals by. Like the plain hint, it goes only by cards that it has seen.

It digs at the reserve whenever it can, looks through the stock, and then picks the move that appeals most, with enough
whim that its tries at one deal differ as a person's do. It never undoes a move, and learns nothing from a lost try.
"""

import random

from game.engine import DRAW, Action, Card, Deck, Game, Position
from game.engine.cards import RANK_OF, SUIT_OF, SUITS, is_red
from game.engine.notation import COLUMNS, FOUNDATION, RESERVE, WASTE
from game.solver.hints import plain_hint, progress_moves
from game.solver.moves import draws_to_reach, moves_between_columns, moves_home_from_columns, targets

# What makes a move appealing, in units of the player's whim.
GOES_HOME, EACH_RANK_AHEAD, LEADS_ON, FILLS_GAP, COVERS_BASE_RANK, EACH_CARD_DEEPER = 3.0, -1.0, 2.0, -1.0, -2.0, 0.15
SHORTENS_COLUMN, EMPTIES_COLUMN = 2.0, 6.0
# A card leads on when it brings a column within so many cards of taking the reserve's card or another column.
FORESIGHT = 3


def try_deal(deck: Deck, chance: random.Random) -> Game:
    """Plays until the game is won or stuck."""
    game = Game.start(deck)
    while actions := choose(game, chance):
        for action in actions:
            game = game.act(action)
    return game


def choose(game: Game, chance: random.Random) -> list[Action]:
    """A move with the draws that lead up to it, or nothing if the player gives up."""
    position = game.position
    digging = [move for move, empties in moves_between_columns(position) if empties]
    if position.reserve:
        digging += [RESERVE + target for target in targets(position, position.reserve[-1])]
    if digging:
        return [chance.choice(digging)]
    if game.unseen_stock:
        return [DRAW]
    options = [
        (_appeal(position, position.talon[turned - 1], target) + EACH_CARD_DEEPER * turned, draws, WASTE + target)
        for turned, draws in draws_to_reach(position).items()
        for target in targets(position, position.talon[turned - 1])
    ]
    for move in moves_home_from_columns(position):
        column = position.columns[COLUMNS.index(move[0])]
        appeal = _appeal(position, column[-1], FOUNDATION) + (EMPTIES_COLUMN if len(column) == 1 else SHORTENS_COLUMN)
        options.append((appeal, 0, move))
    if options:
        _, draws, move = max(options, key=lambda option: chance.gauss(option[0], 1))
        return [DRAW] * draws + [move]
    return _way_out(game)


def _way_out(game: Game) -> list[Action]:
    """The hints up to the next progress, all at once: left to itself, the player would undo the first of them."""
    actions: list[Action] = []
    while hint := plain_hint(game):
        actions.append(hint)
        if any(progress_moves(game.position)):
            break
        game = game.act(hint)
    return actions


def _appeal(position: Position, card: Card, target: str) -> float:
    if target == FOUNDATION:
        homes = zip(SUITS, position.foundations, strict=True)
        other_colour = min(count for suit, count in homes if is_red(card[0] + suit) != is_red(card))
        return GOES_HOME + EACH_RANK_AHEAD * max(position.foundations[SUIT_OF[card]] - other_colour, 0)
    column = position.columns[COLUMNS.index(target)]
    waiting = [*position.reserve[-1:], *(pile[0] for pile in position.columns if pile and pile is not column)]
    appeal = LEADS_ON * any(_leads_to(card, other) for other in waiting)
    if not column:
        return appeal + FILLS_GAP
    return appeal + COVERS_BASE_RANK * (column[-1][0] == position.base[0])


def _leads_to(top: Card, card: Card) -> bool:
    steps = (RANK_OF[top] - RANK_OF[card]) % 13
    return 1 <= steps <= FORESIGHT and (is_red(top) != is_red(card)) == bool(steps % 2)
