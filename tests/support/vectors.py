"""Reference games and deals, made by an independent implementation of the rules."""

import json
from pathlib import Path

VECTORS = Path(__file__).parent.parent / "vectors"

DEALS = [json.loads(line) for line in (VECTORS / "deals.jsonl").read_text().splitlines()]
GAMES = [json.loads(line) for line in (VECTORS / "games.jsonl").read_text().splitlines()]
WINS = {game["deal"]: game["moves"] for game in GAMES if game["won"]}
# A game that only a long series of moves between columns, its `way_on`, gets any further.
NOT_STUCK = json.loads((VECTORS / "not-stuck.json").read_text())
