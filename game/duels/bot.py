"""The opponent of last resort: the simulated player, which goes by seen cards alone, at a person's uneven pace."""

import math
import random
from typing import NamedTuple

from game import engine
from game.duels import limits
from game.duels.courses import Course
from game.duels.models import Opponent, Outcome, Result
from game.duels.ratings import ratings_of
from game.duels.tracing import trace
from game.runs.journal import Entry
from game.solver.player import choose

WEAKEST, STRONGEST = 800, 2400
# A bot moves no rating, so from one bot to the next its level follows the player's results by this much.
LEVEL_STEP = 100
# Typical times at the usual level. So many points higher, each takes half as long.
USUAL_LEVEL, POINTS_PER_HALVING = 1500, 650
DRAW_MS, CARD_MS, THINKING_MS, RESTART_MS = 550, 1500, 4000, 6000
UNEVENNESS = 0.45
THINKS_BEFORE = 0.1


class Bot(NamedTuple):
    level: int
    course: Course
    furthest_try: list[Entry]


def level_for(player_id: int) -> int:
    last = Outcome.objects.filter(player=player_id).select_related("duelist__duel").order_by("pk").last()
    level = ratings_of([player_id])[player_id].number
    if last and last.against == Opponent.BOT:
        step = LEVEL_STEP * ((last.result == Result.WON) - (last.result == Result.LOST))
        level = (last.duelist.duel.bot_rating or level) + step
    return min(max(level, WEAKEST), STRONGEST)


def play(deck: engine.Deck, level: int, chance: random.Random) -> Bot:
    """Its whole duel, ahead of time. When stuck it restarts, and has forgotten the cards."""
    slowness = 2 ** ((USUAL_LEVEL - level) / POINTS_PER_HALVING)

    def pause(typical_ms: int) -> int:
        return math.ceil(typical_ms * slowness * chance.lognormvariate(0, UNEVENNESS))

    tries: list[list[Entry]] = [[]]
    game, ms = engine.Game.start(deck), pause(CARD_MS)
    while ms <= limits.TIME_LIMIT_MS and not game.position.won:
        actions = [engine.FINISH] if engine.view(game.position)["can_finish"] else choose(game, chance)
        if not actions:
            tries.append([])
            game, ms = engine.Game.start(deck), ms + pause(RESTART_MS)
        for action in actions:
            thinks = action != engine.DRAW and chance.random() < THINKS_BEFORE
            ms += pause(DRAW_MS if action == engine.DRAW else THINKING_MS if thinks else CARD_MS)
            game = game.act(action)
            tries[-1].append(Entry(action, ms))
    course, furthest = trace(deck, tries, limits.TIME_LIMIT_MS)
    return Bot(level, course, [entry for entry in tries[furthest or 0] if entry.elapsed_ms <= limits.TIME_LIMIT_MS])
