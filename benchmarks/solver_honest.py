"""How often the honest player wins, its cost, and how true its chances are: `python -m benchmarks.solver_honest`."""

import argparse
import json
import statistics
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np

from game.engine import CLASSIC, RULES, Game, Rules, numbered_deck, seen_cards
from game.solver.batch import winnable_interval
from game.solver.honest.advice import next_plan, quick_forecast
from game.solver.honest.calibration import Forecast
from game.solver.honest.games import follow_advice
from game.solver.honest.knowledge import knowledge_of


class Played(NamedTuple):
    deal: int
    won: bool
    actions: int
    seconds: list[float]  # for each plan
    # Of `advise` and of `chance`: at the deal, and for each plan once the stock has been seen.
    advised: list[Forecast]
    quick: list[Forecast]


def play_deal(number: int, rules: Rules) -> Played:
    games: list[Game] = []
    seconds, started = [], time.process_time()
    for game, _ in follow_advice(numbered_deck(number), rules):
        seconds.append(time.process_time() - started)
        games.append(game)
        started = time.process_time()
    asked = [game for game in games if not (game.position.won or (game.unseen_stock and game.moves))]
    known = [knowledge_of(seen_cards(game), game.line, rules) for game in asked]
    advised, quick = [next_plan(one)[1] for one in known], [quick_forecast(one) for one in known]
    return Played(number, games[-1].position.won, games[-1].moves, seconds, advised, quick)


def read_games(path: Path) -> dict[int, Played]:
    rows = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
    return {row[0]: Played._make([*row[:4], *([Forecast(*one) for one in part] for part in row[4:])]) for row in rows}


def report(games: list[Played]) -> None:
    wins = [game for game in games if game.won]
    low, high = winnable_interval(len(wins), 0, len(games))
    print(
        f"Won {len(wins)} of {len(games)}: {len(wins) / len(games):.1%}, or {low:.1%} to {high:.1%} at 95% confidence."
    )
    mean, longest = statistics.fmean(sum(game.seconds) for game in games), max(max(game.seconds) for game in games)
    print(f"CPU seconds: {mean:.2f} a game on average, and at most {longest:.2f} for an answer.")
    print(f"The median win has {statistics.median([game.actions for game in wins] or [0]):g} actions.")
    print("| Band | `advise`: games | forecast | won | `chance`: games | forecast | won |")
    for band in range(10):
        cells = [_band(band, [(getattr(game, kind), game.won) for game in games]) for kind in ("advised", "quick")]
        print(f"| {10 * band}–{10 * band + 10}% | {' | '.join(cells)} |")


def _band(band: int, games: list[tuple[list[Forecast], bool]]) -> str:
    """The number of games with a forecast in this band, and the mean forecast and result of all those forecasts."""
    chances = [([one.chance for one in all_of if min(int(10 * one.chance), 9) == band], won) for all_of, won in games]
    pairs = [(chance, won) for within, won in chances for chance in within]
    forecast, share = np.mean(pairs, axis=0) if pairs else (np.nan, np.nan)
    return f"{sum(bool(within) for within, _ in chances)} | {forecast:.0%} | {share:.0%}"


def fit(games: list[Played], signs: int) -> list[float]:
    """Logistic regression by Newton's method, with a slight pull towards zero."""
    cases = [(one.terms, game.won) for game in games for one in game.advised + game.quick if len(one.signs) == signs]
    terms, won = (np.array(part, float) for part in zip(*cases, strict=True))
    weights = np.zeros(terms.shape[1])
    for _ in range(20):
        chances = 1 / (1 + np.exp(-terms @ weights))
        curvature = terms.T * chances * (1 - chances) @ terms + np.eye(len(weights))
        weights += np.linalg.solve(curvature, terms.T @ (won - chances) - weights)
    return [round(weight, 3) for weight in weights.tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, nargs="?", default=37_001)
    parser.add_argument("last", type=int, nargs="?", default=38_000)
    parser.add_argument("--rules", choices=RULES, default=CLASSIC.name)
    parser.add_argument("--log", type=Path, help="keeps each game, so that a later run goes on where this one stopped")
    parser.add_argument("--fit", action="store_true", help="also prints the weights that these games call for")
    options = parser.parse_args()

    numbers, played = range(options.first, options.last + 1), read_games(options.log) if options.log else {}
    play_deal(numbers[-1] + 1, CLASSIC)  # Compiling is no part of an answer's time.
    for number in numbers:
        if number not in played:
            played[number] = play_deal(number, RULES[options.rules])
            if options.log:
                with options.log.open("a") as log:
                    print(json.dumps(played[number]), file=log)
    games = [played[number] for number in numbers]
    report(games)
    if options.fit:
        print({signs: tuple(fit(games, signs)) for signs in (1, 2, 3)})


if __name__ == "__main__":
    main()
