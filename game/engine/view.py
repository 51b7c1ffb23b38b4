"""What a player may know. Every card that leaves the server for a player passes through here."""

from typing import TypedDict

from game.engine.cards import Card, Pile
from game.engine.game import Game
from game.engine.position import Position
from game.engine.rules import can_finish


class ReserveView(TypedDict):
    count: int
    top: Card | None


class WasteView(TypedDict):
    count: int
    top: Pile


class View(TypedDict):
    base: Card
    foundations: dict[str, int]
    columns: tuple[Pile, ...]
    reserve: ReserveView
    stock: int
    waste: WasteView
    can_finish: bool


def view(position: Position) -> View:
    """The table as it shows."""
    base, (clubs, diamonds, hearts, spades), columns, reserve, talon, turned, rules = position
    return {
        "base": base,
        "foundations": {"C": clubs, "D": diamonds, "H": hearts, "S": spades},
        "columns": columns,
        "reserve": {"count": len(reserve), "top": reserve[-1] if reserve else None},
        "stock": len(talon) - turned,
        "waste": {"count": turned, "top": talon[max(turned - rules.draw, 0) : turned]},
        "can_finish": can_finish(position),
    }


def seen_cards(game: Game) -> list[Card | None]:
    """The deck, with None for each card that this game has not turned up."""
    seen = range(game.unseen_reserve, len(game.deck) - game.unseen_stock)
    return [card if index in seen else None for index, card in enumerate(game.deck)]
