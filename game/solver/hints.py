"""The plain hint: a useful move, judged only from cards that the player has seen.

A move makes progress when it sends a card home or takes one from the reserve or the talon. None of these can be
reversed. Any other hint is a step on a shortest way to such a move, so following hints always comes to an end.
"""

from collections.abc import Iterator

from game.engine import DRAW, Action, Game, Position, play
from game.engine.notation import RESERVE, WASTE
from game.solver.moves import draws_to_reach, moves_between_columns, moves_home_from_columns, targets

# Hints are worked out on the event loop. Only a table with gaps and no talon comes near this many arrangements.
MAX_ARRANGEMENTS = 60


def plain_hint(game: Game) -> Action | None:
    """A move to suggest, or None when the game is won or stuck."""
    position = game.position
    if move := next(progress_moves(position), None):
        return move
    arrangements = [position]
    for first_move, arrangement in _rearrangements(position):
        if any(progress_moves(arrangement)):
            return first_move
        arrangements.append(arrangement)
    if game.unseen_stock:
        return DRAW
    reachable = [position.talon[turned - 1] for turned in draws_to_reach(position)]
    return DRAW if any(targets(table, card) for table in arrangements for card in reachable) else None


def progress_moves(position: Position) -> Iterator[Action]:
    """The moves that cannot be reversed, best first. Digging out the reserve matters most."""
    if position.reserve:
        yield from (RESERVE + target for target in targets(position, position.reserve[-1]))
    yield from moves_home_from_columns(position)
    if position.reserve:
        yield from (move for move, empties in moves_between_columns(position) if empties)
    if position.turned:
        yield from (WASTE + target for target in targets(position, position.waste[-1]))


def _rearrangements(start: Position) -> Iterator[tuple[Action, Position]]:
    """What moves between columns lead to, nearest first, each with the first move on the way there.

    The limit cuts between whole levels, so what is found from here is found again one move later. The caller stops at
    the first table that allows progress, so no move made here turns up a card of the reserve.
    """
    known = {frozenset(start.columns)}
    level = [("", start)]
    while level and len(known) <= MAX_ARRANGEMENTS:
        next_level = []
        for first_move, position in level:
            for move, _ in moves_between_columns(position):
                after = play(position, move)
                if (columns := frozenset(after.columns)) not in known:
                    known.add(columns)
                    next_level.append((first_move or move, after))
                    yield next_level[-1]
        level = next_level
