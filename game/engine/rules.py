"""Which moves are legal, and what they do to a position."""

from game.engine.cards import SUIT_OF, Pile, fits_on
from game.engine.notation import (
    CARD_MOVES,
    COLUMNS,
    DRAW,
    FOUNDATION,
    RESERVE,
    WASTE,
    Action,
    CardMove,
    MalformedAction,
)
from game.engine.position import Position


class IllegalMove(ValueError):
    """A well-formed action that the position does not allow."""


def lifted_cards(position: Position, move: CardMove) -> Pile:
    """The cards that a move picks up, bottom card first; none if its source cannot supply them."""
    if move.source == RESERVE:
        return position.reserve[-1:]
    if move.source == WASTE:
        return (position.talon[position.turned - 1],) if position.turned else ()
    column = position.columns[COLUMNS.index(move.source)]
    if move.whole_column:
        return column if len(column) > 1 else ()
    return column[-1:]


def _may_land(position: Position, move: CardMove, cards: Pile) -> bool:
    if not cards or move.source == move.target:
        return False
    if move.target == FOUNDATION:
        return not move.whole_column and position.goes_home(cards[0])
    column = position.columns[COLUMNS.index(move.target)]
    return not column or fits_on(cards[0], column[-1])


def legal_moves(position: Position) -> list[Action]:
    moves = [text for text, move in CARD_MOVES.items() if _may_land(position, move, lifted_cards(position, move))]
    return [*moves, DRAW] if position.talon else moves


def play(position: Position, action: Action) -> Position:
    """The position after a draw or a card move, with the refill from the reserve that belongs to it."""
    base, foundations, columns, reserve, talon, turned, rules = position
    if action == DRAW:
        if not talon:
            raise IllegalMove("there are no cards left to draw")
        turned = 0 if turned == len(talon) else min(turned + rules.draw, len(talon))
        return Position(base, foundations, columns, reserve, talon, turned, rules)

    move = CARD_MOVES.get(action)
    if move is None:
        raise MalformedAction(f"not a move: {action[:20]!r}")
    cards = lifted_cards(position, move)
    if not _may_land(position, move, cards):
        raise IllegalMove(f"{action} is not legal here")

    piles = list(columns)
    if move.source == RESERVE:
        reserve = reserve[:-1]
    elif move.source == WASTE:
        turned -= 1
        talon = talon[:turned] + talon[turned + 1 :]
    else:
        source = COLUMNS.index(move.source)
        piles[source] = piles[source][: -len(cards)]
        if not piles[source]:
            piles[source], reserve = reserve[-1:], reserve[:-1]

    if move.target == FOUNDATION:
        foundations = change_foundation(foundations, SUIT_OF[cards[0]], +1)
    else:
        piles[COLUMNS.index(move.target)] += cards
    return Position(base, foundations, tuple(piles), reserve, talon, turned, rules)


def change_foundation(foundations: tuple[int, ...], suit: int, change: int) -> tuple[int, ...]:
    return (*foundations[:suit], foundations[suit] + change, *foundations[suit + 1 :])


def finishing_moves(position: Position) -> list[Action]:
    """The foundation moves that auto-finish makes; none where it is not offered."""
    if position.talon or position.reserve:
        return []
    moves: list[Action] = []
    # A card going home never blocks another, so any order finds the win if there is one.
    while ready := [
        name for name, pile in zip(COLUMNS, position.columns, strict=True) if pile and position.goes_home(pile[-1])
    ]:
        for name in ready:
            moves.append(name + FOUNDATION)
            position = play(position, moves[-1])
    return moves if position.won else []


def can_finish(position: Position) -> bool:
    return bool(finishing_moves(position))
