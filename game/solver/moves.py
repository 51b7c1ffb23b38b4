"""Legal moves by source, and the cards of the talon that drawing can bring up."""

from collections.abc import Iterator

from game.engine import DRAW, Action, Card, Position, play
from game.engine.cards import fits_on
from game.engine.notation import COLUMNS, FOUNDATION, WASTE


def column_targets(position: Position, card: Card) -> list[str]:
    """The columns that take `card`: those with cards first, then one gap."""
    named = list(zip(COLUMNS, position.columns, strict=True))
    gaps = [name for name, pile in named if not pile]
    return [name for name, pile in named if pile and fits_on(card, pile[-1])] + gaps[:1]


def targets(position: Position, card: Card) -> list[str]:
    """Where `card` may go, the foundation first."""
    return [FOUNDATION] * position.goes_home(card) + column_targets(position, card)


def moves_home_from_columns(position: Position) -> list[Action]:
    named = zip(COLUMNS, position.columns, strict=True)
    return [name + FOUNDATION for name, pile in named if pile and position.goes_home(pile[-1])]


def moves_between_columns(position: Position) -> Iterator[tuple[Action, bool]]:
    """Each move, and whether it empties its column. A whole column carried to a gap changes nothing: left out."""
    for source, pile in zip(COLUMNS, position.columns, strict=True):
        if not pile:
            continue
        for target in column_targets(position, pile[0]):
            if target != source and position.columns[COLUMNS.index(target)]:
                yield source + target + "*" * (len(pile) > 1), True
        if len(pile) > 1:
            for target in column_targets(position, pile[-1]):
                yield source + target, False


def draws_to_reach(position: Position) -> dict[int, int]:
    """For each size that the waste can get by drawing alone, the fewest draws that it takes."""
    size, turned = len(position.talon), position.turned
    draws: dict[int, int] = {}
    while turned not in draws:
        draws[turned] = len(draws)
        turned = 0 if turned == size else min(turned + position.rules.draw, size)
    draws.pop(0, None)
    return draws


def waste_offset(position: Position) -> int:
    """The size of the waste, or 0 where drawing brings up the same cards as on a fresh pass."""
    in_step = position.turned % position.rules.draw == 0 or position.turned == len(position.talon)
    return 0 if in_step else position.turned


def talon_plays(position: Position) -> Iterator[list[Action]]:
    """Every way to play one card of the talon, with the draws that lead up to it."""
    for turned, draws in draws_to_reach(position).items():
        for target in targets(position, position.talon[turned - 1]):
            yield [DRAW] * draws + [WASTE + target]


def without_loops(position: Position, line: list[Action]) -> list[Action]:
    """The line less all moves that only bring the cards back to where they lay. Draws made on the way stay."""
    kept: list[Action] = []
    reached_after = {position._replace(turned=0): 0}
    for action in line:
        position = play(position, action)
        kept.append(action)
        if action != DRAW and (start := reached_after.setdefault(position._replace(turned=0), len(kept))) < len(kept):
            kept[start:] = [DRAW] * kept[start:].count(DRAW)
            reached_after = {cards: moves for cards, moves in reached_after.items() if moves <= start}
    return kept
