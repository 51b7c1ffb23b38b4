"""Reference games and deals, made by an independent implementation of the rules."""

import json
from pathlib import Path

from game import engine

VECTORS = Path(__file__).parent.parent / "vectors"

DEALS = [json.loads(line) for line in (VECTORS / "deals.jsonl").read_text().splitlines()]
GAMES = [json.loads(line) for line in (VECTORS / "games.jsonl").read_text().splitlines()]
WINS = {game["deal"]: game["moves"] for game in GAMES if game["won"]}
# A game that only a long series of moves between columns, its `way_on`, gets any further.
NOT_STUCK = json.loads((VECTORS / "not-stuck.json").read_text())


def by_draw_one(number, moves):
    """A classic game's moves under draw one, with a draw for each card that it turned."""
    game, single = engine.Game.start(engine.numbered_deck(number)), []
    for move in moves:
        before, game = game, game.act(move)
        single += [move] * max(game.position.turned - before.position.turned, 1)
    return single
