"""How many duels it takes to order players of known strength: `python -m benchmarks.ratings`.

The players are bots of evenly spread levels, on decks such as duels get, so luck plays the part that it does in a duel.
"""

import itertools
import os
import random
import tempfile
from statistics import mean
from typing import TYPE_CHECKING

import django

from game import engine
from game.solver.grading import quick_deal
from game.solver.honest.games import tries_to_win

if TYPE_CHECKING:
    from game.duels.timelines import Timeline

LEVELS = range(1000, 2000, 50)
DECKS, PLAYS_PER_DECK, CLUBS = 40, 3, 100
REPORTED_AFTER = (1, 3, 5, 10, 20, 40, 80)
FAR_APART = 5


def played_decks(chance: random.Random) -> list[list[list["Timeline"]]]:
    """By deck and player, some plays."""
    from game.duels import bot

    numbered = map(engine.numbered_deck, itertools.count(1))
    decks = [quick_deal(numbered, seed)[0] for seed in range(DECKS)]
    return [
        [[bot.play(deck, level, chance, tries).timeline for _ in range(PLAYS_PER_DECK)] for level in LEVELS]
        for deck, tries in zip(decks, map(tries_to_win, decks), strict=True)
    ]


def club(decks: list[list[list["Timeline"]]], chance: random.Random) -> dict[int, tuple[float, float, float]]:
    """Anybody meets anybody. Gives the shares in order, far apart and in order, and provisional."""
    from game.duels import ratings, timelines
    from game.duels.models import DuelOutcome, Opponent, Rating

    rated, figures = [Rating() for _ in LEVELS], {}
    for duels in range(1, max(REPORTED_AFTER) + 1):
        order = chance.sample(range(len(LEVELS)), len(LEVELS))
        for one, other in zip(order[::2], order[1::2], strict=True):
            deck = chance.choice(decks)
            sides = chance.choice(deck[one]), chance.choice(deck[other])
            verdict = timelines.judge(*sides, timelines.end_ms(*sides, Opponent.LIVE))
            outcomes = [
                DuelOutcome(result=told.result, opponent_mu=rated[rival].mu, opponent_sigma=rated[rival].sigma)
                for told, rival in ((verdict, other), (verdict.reversed(), one))
            ]
            ratings.count(rated[one], outcomes[0])
            ratings.count(rated[other], outcomes[1])
        pairs = [
            (high - low, (rated[high].mu > rated[low].mu) + (rated[high].mu == rated[low].mu) / 2)
            for low, high in itertools.combinations(range(len(LEVELS)), 2)
        ]
        figures[duels] = (
            mean(right for _gap, right in pairs),
            mean(right for gap, right in pairs if gap >= FAR_APART),
            mean(rating.provisional for rating in rated),
        )
    return figures


def main() -> None:
    chance = random.Random(0)
    decks = played_decks(chance)
    for index in (0, len(LEVELS) // 2, len(LEVELS) - 1):
        plays = [timeline for deck in decks for timeline in deck[index]]
        times = [timeline.time_ms / 1000 for timeline in plays if timeline.time_ms]
        print(f"level {LEVELS[index]}: solves {len(times) / len(plays):.0%}, in {mean(times or [0]):.0f} s on average")
    clubs = [club(decks, chance) for _ in range(CLUBS)]
    print(f"duels each   pairs in order   of those {FAR_APART} places apart or more   provisional")
    for duels in REPORTED_AFTER:
        in_order, far, provisional = map(mean, zip(*(figures[duels] for figures in clubs), strict=True))
        print(f"{duels:>10} {in_order:>16.0%} {far:>33.0%} {provisional:>13.0%}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as directory:
        os.environ.update(DJANGO_SETTINGS_MODULE="canfield_site.settings", CANFIELD_DATA_DIR=directory)
        django.setup()
        main()
