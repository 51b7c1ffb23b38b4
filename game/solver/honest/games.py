"""Whole games by the honest player. The deck stays here: the player is told only what a try has turned up."""

from collections.abc import Iterator, Sequence

from game.engine import CLASSIC, Action, Card, Deck, Game, Rules, seen_cards
from game.solver.honest.advice import Advice, advise

MOST_TRIES = 4


def follow_advice(
    deck: Deck, rules: Rules = CLASSIC, *, remembered: Sequence[Card | None] = (), quick: bool = False
) -> Iterator[tuple[Game, Advice]]:
    """The game before each plan, with that plan. The last has no move: the game is won, or given up."""
    game = Game.start(deck, rules)
    while True:
        advice = advise(_together(seen_cards(game), remembered), game.line, rules, quick=quick)
        yield game, advice
        if not advice.move:
            return
        for action in advice.plan:
            game = game.act(action)


def tries_to_win(deck: Deck) -> list[list[Action]]:
    """The actions of its quick tries, up to one that wins. It remembers the cards from one try to the next."""
    remembered: list[Card | None] = []
    tries: list[list[Action]] = []
    while len(tries) < MOST_TRIES:
        *_, (game, _) = follow_advice(deck, remembered=remembered, quick=True)
        tries.append(game.line)
        learned = _together(seen_cards(game), remembered)
        if game.position.won or learned == remembered:
            break
        remembered = learned
    return tries


def _together(seen: list[Card | None], remembered: Sequence[Card | None]) -> list[Card | None]:
    return [card or known for card, known in zip(seen, remembered or seen, strict=True)]
