"""The rules of Canfield: pure, immutable, and on the standard library alone."""

from game.engine.cards import PACK, Card
from game.engine.decks import LAST_DEAL_NUMBER, Deck, format_deck, numbered_deck, parse_deck, secret_deck
from game.engine.game import Game, replay
from game.engine.notation import DRAW, FINISH, UNDO, Action, MalformedAction, parse_action
from game.engine.position import Position, opening_position
from game.engine.rules import IllegalMove, can_finish, finishing_moves, legal_moves, play
from game.engine.ruleset import CLASSIC, DRAW_ONE, RULES, Rules
from game.engine.view import View, seen_cards, view

__all__ = [
    "CLASSIC",
    "DRAW",
    "DRAW_ONE",
    "FINISH",
    "LAST_DEAL_NUMBER",
    "PACK",
    "RULES",
    "UNDO",
    "Action",
    "Card",
    "Deck",
    "Game",
    "IllegalMove",
    "MalformedAction",
    "Position",
    "Rules",
    "View",
    "can_finish",
    "finishing_moves",
    "format_deck",
    "legal_moves",
    "numbered_deck",
    "opening_position",
    "parse_action",
    "parse_deck",
    "play",
    "replay",
    "secret_deck",
    "seen_cards",
    "view",
]
