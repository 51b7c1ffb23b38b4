"""Taking moves back, from a two-byte note for each. Keeping the positions would take far more memory."""

from game.engine.cards import SUIT_OF, Pile
from game.engine.notation import ACTION_CODES, ACTIONS, CARD_MOVES, COLUMNS, DRAW, FOUNDATION, RESERVE, WASTE, Action
from game.engine.position import Position
from game.engine.rules import change_foundation, lifted_cards

NOTE_SIZE = 2
_REFILLED = 0x80


def note_move(before: Position, action: Action, after: Position) -> bytes:
    """The move, and what the position after it no longer tells: the waste's size, the suit, or the number of cards."""
    if action == DRAW:
        return bytes((ACTION_CODES[action], before.turned))
    move = CARD_MOVES[action]
    cards = lifted_cards(before, move)
    detail = SUIT_OF[cards[0]] if move.target == FOUNDATION else len(cards)
    refilled = move.source != RESERVE and len(after.reserve) < len(before.reserve)
    return bytes((ACTION_CODES[action], detail | (_REFILLED if refilled else 0)))


def noted_moves(notes: bytes) -> list[Action]:
    return [ACTIONS[code] for code in notes[::NOTE_SIZE]]


def take_back(position: Position, note: bytes) -> Position:
    action, detail, refilled = ACTIONS[note[0]], note[1] & ~_REFILLED, note[1] & _REFILLED
    if action == DRAW:
        return position._replace(turned=detail)

    base, foundations, columns, reserve, talon, turned, rules = position
    move, piles = CARD_MOVES[action], list(columns)
    cards: Pile
    if move.target == FOUNDATION:
        cards = position.foundation(detail)[-1:]
        foundations = change_foundation(foundations, detail, -1)
    else:
        target = COLUMNS.index(move.target)
        piles[target], cards = piles[target][:-detail], piles[target][-detail:]

    if move.source == RESERVE:
        reserve += cards
    elif move.source == WASTE:
        talon, turned = talon[:turned] + cards + talon[turned:], turned + 1
    else:
        source = COLUMNS.index(move.source)
        if refilled:
            reserve, piles[source] = reserve + piles[source], ()
        piles[source] += cards
    return Position(base, foundations, tuple(piles), reserve, talon, turned, rules)
