"""The casino's score, in play money. static/leaderboard/js/casino-score.js mirrors it."""

from game.engine import FINISH, PACK, UNDO
from game.engine.notation import ACTION_CODES, CARD_MOVES, FOUNDATION

PRICE_OF_THE_DECK = 50
PAY_A_CARD = 5

_MOVES_HOME = bytes(ACTION_CODES[action] for action, move in CARD_MOVES.items() if move.target == FOUNDATION)


def score(action_codes: bytes) -> int:
    """Of a try, up to its first undo. The base card is home from the start."""
    counted = action_codes.partition(bytes([ACTION_CODES[UNDO]]))[0]
    sent_home = len(counted) - len(counted.translate(None, _MOVES_HOME))
    return PAY_A_CARD * (len(PACK) if ACTION_CODES[FINISH] in counted else 1 + sent_home) - PRICE_OF_THE_DECK
