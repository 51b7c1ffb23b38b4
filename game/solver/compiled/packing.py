"""Between the engine's positions and moves and the packed ones."""

from collections.abc import Iterable
from functools import cache, reduce

import numpy as np

from game.engine import DRAW, PACK, RULES, Action, Card, Position, play
from game.engine.cards import RANK_OF, SUITS
from game.engine.notation import COLUMNS, FOUNDATION, RESERVE, WASTE
from game.solver.compiled import layout
from game.solver.compiled.jit import Words
from game.solver.moves import draws_to_reach

PACKED_SUITS = "CSDH"  # twins side by side


@cache
def _numbers(base: Card) -> dict[Card, int]:
    return {
        card: int(layout.CARD_AT[16 * PACKED_SUITS.index(card[1]) + (RANK_OF[card] - RANK_OF[base]) % 13])
        for card in PACK
    }


def pack(position: Position) -> tuple[Words, Words]:
    """The array that describes the deal, and the position's node."""
    if position.rules not in RULES.values():
        raise ValueError(f"the compiled search knows the rules {' and '.join(RULES)}, not {position.rules.name}")
    number = _numbers(position.base)
    deal = np.zeros((4, 52), np.int64)
    for place, card in enumerate(position.reserve):
        deal[layout.RESERVE_CARD, place] = number[card]
        deal[layout.RESERVE_CARDS, place + 1] = deal[layout.RESERVE_CARDS, place] | 1 << number[card]
    for place, card in enumerate(position.talon):
        deal[layout.TALON_CARD, place] = number[card]
        deal[layout.TALON_PLACE, number[card]] = place

    columns = sorted(reduce(layout.with_card, (number[card] for card in pile), 0) for pile in position.columns)
    piles = ((1 << len(position.talon)) - 1) | len(position.reserve) << layout.RESERVE_SHIFT
    for suit, count in zip(SUITS, position.foundations, strict=True):
        piles |= count << (layout.HOME_SHIFT + 4 * PACKED_SUITS.index(suit))
    turned = position.turned | layout.EVERY_MOVE << layout.SCOPE_SHIFT | layout.DRAWS_ONE * (position.rules.draw == 1)
    return deal, np.array([*columns, piles, turned, 0])


def unpack_line(position: Position, moves: Iterable[int], *, must_win: bool = True) -> list[Action]:
    """Packed moves as actions, draws included. Each is played through the engine, which raises if it is illegal."""
    cards = {number: card for card, number in _numbers(position.base).items()}
    line: list[Action] = []
    for move in moves:
        actions = _actions(position, cards, move)
        position = reduce(play, actions, position)
        line += actions
    if must_win and not position.won:
        raise AssertionError(f"the solver's line does not win: {' '.join(line)}")
    return line


def _actions(position: Position, cards: dict[int, Card], move: int) -> list[Action]:
    card, landing = cards[move & 63], move & 63 << 6
    if landing == layout.CUT:
        return _uncovering(position, card)
    tops = {pile[-1] if pile else None: name for name, pile in zip(COLUMNS, position.columns, strict=True)}
    target = FOUNDATION if landing == layout.TO_FOUNDATION else tops[cards.get(landing >> 6)]
    if card in tops:
        return [tops[card] + target + "*" * bool(move & layout.WHOLE_COLUMN)]
    if card in position.reserve:
        return [RESERVE + target]
    return [DRAW] * draws_to_reach(position)[position.talon.index(card) + 1] + [WASTE + target]


def _uncovering(position: Position, card: Card) -> list[Action]:
    """Each card that lies on `card` goes to a gap, and those that went before it follow, which frees their gap."""
    piles = dict(zip(COLUMNS, position.columns, strict=True))
    source = next(name for name, pile in piles.items() if card in pile)
    gaps = [name for name, pile in piles.items() if not pile]
    actions = [source + gaps[0]]
    for moved in range(1, piles[source][::-1].index(card)):
        free, taken = gaps[moved % 2], gaps[1 - moved % 2]
        actions += [source + free, taken + free + "*" * (moved > 1)]
    return actions
