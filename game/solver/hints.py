"""The plain hint: a useful move, judged only from cards that the player has seen.

A move makes progress when it sends a card home or takes one from the reserve or the talon. None of these can be
reversed. Any other hint is a step on a way to such a move, and the next hint's way is shorter or digs where this one
only prepared to, so following hints always comes to an end. rules/hint.js gives the same hints in the browser.

The search is complete, and small enough for the event loop, because it never goes through a table with room to spare.
While the reserve lasts, emptying a column is progress. While the talon lasts, a gap takes its next card. After that,
two gaps are enough to dig out any card. With less room, only the few cards at the ends of the columns can move.
"""

from collections import deque
from collections.abc import Iterator

from game.engine import DRAW, Action, Game, Position, play
from game.engine.notation import COLUMNS, RESERVE, WASTE
from game.solver.moves import draws_to_reach, moves_between_columns, moves_home_from_columns, targets


def plain_hint(game: Game) -> Action | None:
    """A move to suggest, or None when the game is won or no sequence of moves makes progress."""
    position = game.position
    if move := _way_on(position):
        return move
    arrangements = [position]
    for first_move, arrangement in _rearrangements(position):
        if _way_on(arrangement):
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


def _way_on(position: Position) -> Action | None:
    """A move that makes progress or, once only the columns hold cards, the first move of the shortest dig."""
    progress = next(progress_moves(position), None)
    if progress or position.reserve or position.talon:
        return progress
    digs = [moves for column in range(len(COLUMNS)) if (moves := _dig(position, column))]
    return min(digs, key=len)[0] if digs else None


def _dig(position: Position, column: int) -> list[Action]:
    """Moves that uncover a card of this column that goes home, or none if they run out of room.

    Each card on top of it goes to a gap, and two other columns are joined whenever a gap is needed.
    """
    if not any(map(position.goes_home, position.columns[column])):
        return []
    source, moves = COLUMNS[column], []
    while not position.goes_home(position.columns[column][-1]):
        has_gap = () in position.columns
        move = source + COLUMNS[position.columns.index(())] if has_gap else _join_of_others(position, source)
        if not move:
            return []
        moves.append(move)
        position = play(position, move)
    return moves


def _join_of_others(position: Position, spared: str) -> Action | None:
    """Onto the shortest column: the card just dug off may also fit on a long one, which would leave no next join."""
    joins = [move for move, empties in moves_between_columns(position) if empties and spared not in move]
    return min(joins, key=lambda move: len(position.columns[COLUMNS.index(move[1])]), default=None)


def _rearrangements(start: Position) -> Iterator[tuple[Action, Position]]:
    """What moves between columns lead to, nearest first, each with the first move on the way there.

    The caller stops at the first table with a way on, so no move made here turns up a card of the reserve.
    """
    known = {frozenset(start.columns)}
    queue = deque([("", start)])
    while queue:
        first_move, position = queue.popleft()
        if position.talon and () in position.columns:
            continue
        for move, _ in moves_between_columns(position):
            after = play(position, move)
            if (columns := frozenset(after.columns)) not in known:
                known.add(columns)
                queue.append((first_move or move, after))
                yield queue[-1]
