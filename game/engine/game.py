"""One try at a deal: the position, the way back, the move count and what has been turned up."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple, Self

from game.engine.decks import Deck
from game.engine.notation import FINISH, UNDO, Action
from game.engine.position import Position, opening_position
from game.engine.rules import IllegalMove, finishing_moves, play
from game.engine.ruleset import CLASSIC, Rules
from game.engine.undo import NOTE_SIZE, note_move, noted_moves, take_back


class Game(NamedTuple):
    deck: Deck
    position: Position
    undo_notes: bytes = b""
    moves: int = 0
    # Undo does not make a player forget, so these two only ever fall.
    unseen_reserve: int = CLASSIC.reserve - 1
    unseen_stock: int = CLASSIC.stock

    @classmethod
    def start(cls, deck: Deck, rules: Rules = CLASSIC) -> Self:
        return cls(deck, opening_position(deck, rules), unseen_reserve=rules.reserve - 1, unseen_stock=rules.stock)

    @property
    def line(self) -> list[Action]:
        """The moves from the opening position to this one, without those that were undone."""
        return noted_moves(self.undo_notes)

    def act(self, action: Action) -> "Game":
        """The game after a move, `undo` or `finish`. Raises IllegalMove or MalformedAction."""
        deck, before, notes, moves, unseen_reserve, unseen_stock = self
        if action == UNDO:
            if not notes or before.won:
                raise IllegalMove("there is nothing to undo")
            after = take_back(before, notes[-NOTE_SIZE:])
            return Game(deck, after, notes[:-NOTE_SIZE], moves + 1, unseen_reserve, unseen_stock)
        if action == FINISH:
            last_moves = finishing_moves(before)
            if not last_moves:
                raise IllegalMove("foundation moves alone do not win yet")
            return reduce(Game.act, last_moves, self)
        after = play(before, action)
        return Game(
            deck,
            after,
            notes + note_move(before, action, after),
            moves + 1,
            min(unseen_reserve, max(len(after.reserve) - 1, 0)),
            min(unseen_stock, len(after.talon) - after.turned),
        )


def replay(deck: Deck, actions: Iterable[Action], rules: Rules = CLASSIC) -> Game:
    return reduce(Game.act, actions, Game.start(deck, rules))
