"""Actions as text: `D`, a move such as `WF` or `31*`, `undo` and `finish`."""

from typing import NamedTuple, TypeAlias

Action: TypeAlias = str

DRAW = "D"
UNDO = "undo"
FINISH = "finish"

RESERVE = "R"
WASTE = "W"
FOUNDATION = "F"
COLUMNS = "1234"


class MalformedAction(ValueError):
    """The text is no action at all, in any position."""


class CardMove(NamedTuple):
    source: str
    target: str
    whole_column: bool = False

    def __str__(self) -> str:
        return self.source + self.target + ("*" if self.whole_column else "")


CARD_MOVES: dict[Action, CardMove] = {
    str(move): move
    for move in (
        *(CardMove(source, target) for source in RESERVE + WASTE + COLUMNS for target in FOUNDATION + COLUMNS),
        *(CardMove(source, target, True) for source in COLUMNS for target in FOUNDATION + COLUMNS),
    )
}

# Stored journals hold indices into this tuple: add to its end only.
ACTIONS: tuple[Action, ...] = (DRAW, UNDO, FINISH, *CARD_MOVES)
ACTION_CODES = {action: code for code, action in enumerate(ACTIONS)}


def parse_action(text: str) -> Action:
    if text not in ACTION_CODES:
        raise MalformedAction(f"not an action: {text[:20]!r}")
    return text
