"""What a player knows, as a game on a stand-in deck. The real deck never gets this far."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine import PACK, Action, Card, Game, IllegalMove, MalformedAction, Rules, seen_cards

_CARDS = frozenset(PACK)


class BadQuestion(ValueError):
    """The seen cards and the actions are not those of a game."""


class Knowledge(NamedTuple):
    # The unseen cards fill the unseen places in the order of the pack.
    game: Game
    # How many cards at the bottom of the reserve, and at the end of the stock, could be any of the unseen ones.
    unseen_reserve: int
    unseen_stock: int


def knowledge_of(seen: Sequence[Card | None], actions: Sequence[Action], rules: Rules) -> Knowledge:
    cards = [card for card in seen if card is not None]
    known = set(cards)
    if len(seen) != len(PACK) or not known <= _CARDS:
        raise BadQuestion("seen needs 52 places, each with a card such as TH, or null")
    if len(known) != len(cards):
        raise BadQuestion("seen holds a card twice")
    unseen = (card for card in PACK if card not in known)
    game = Game.start(tuple(card or next(unseen) for card in seen), rules)
    for number, action in enumerate(actions, 1):
        try:
            game = game.act(action)
        except (IllegalMove, MalformedAction) as error:
            _check_seen(seen, game)
            raise BadQuestion(f"action {number}: {error}") from None
    _check_seen(seen, game)

    places = [place for place, card in enumerate(seen) if card is None]
    if len(places) <= 1:
        return Knowledge(game, 0, 0)
    reserve = max((place + 1 for place in places if place < rules.reserve), default=0)
    stock = max((len(PACK) - place for place in places if place >= rules.reserve), default=0)
    return Knowledge(game, reserve, stock)


def _check_seen(seen: Sequence[Card | None], game: Game) -> None:
    for place, shown in enumerate(seen_cards(game)):
        if shown and not seen[place]:
            raise BadQuestion(f"seen has no card at place {place}, which this game has turned up")
