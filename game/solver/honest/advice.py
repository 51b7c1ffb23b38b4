"""Advice that keeps to one plan, although each question stands alone.

A plan depends only on the position that it was made in. So the game's history tells which plan is being followed.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.engine import CLASSIC, DRAW, Action, Card, Position, Rules, opening_position, play
from game.solver.hints import plain_hint
from game.solver.honest.calibration import WON, Forecast
from game.solver.honest.knowledge import Knowledge, knowledge_of
from game.solver.honest.plans import same_cards
from game.solver.moves import waste_offset

# So many of a player's own moves between columns in a row each get a new plan. After that the plain hint leads on.
MOST_NEW_PLANS = 6


class Advice(NamedTuple):
    move: Action | None  # None if the game is won, or cannot be
    chance: float
    plan: list[Action]  # from `move` up to the next unseen card, or to the win


def advise(
    seen: Sequence[Card | None], actions: Sequence[Action], rules: Rules = CLASSIC, *, quick: bool = False
) -> Advice:
    """`seen` is the deck, with None for each card that no try has turned up. Raises BadQuestion.

    Quick advice is a little weaker, and many times as cheap.
    """
    plan, forecast = next_plan(knowledge_of(seen, actions, rules), quick=quick)
    return Advice(plan[0] if plan else None, forecast.chance, plan)


def chance(seen: Sequence[Card | None], actions: Sequence[Action], rules: Rules = CLASSIC) -> float:
    """The chance that following the advice wins from here, by a quicker look than `advise` takes."""
    return quick_forecast(knowledge_of(seen, actions, rules)).chance


def next_plan(known: Knowledge, *, quick: bool = False) -> tuple[list[Action], Forecast]:
    from game.solver.honest.first_pass import first_pass_actions, first_pass_forecast

    if known.game.position.won:
        return [], WON
    if known.unseen_stock:
        return first_pass_actions(known), first_pass_forecast(known)
    return _rest_of_plan(known, quick)


def quick_forecast(known: Knowledge) -> Forecast:
    from game.solver.honest.first_pass import first_pass_forecast
    from game.solver.honest.planning import forecast

    if known.unseen_stock:
        return first_pass_forecast(known)
    return forecast(_drawn_round(known.game.position), known.unseen_reserve)


def _rest_of_plan(known: Knowledge, quick: bool) -> tuple[list[Action], Forecast]:
    from game.solver.honest.planning import QUICK, SECOND_THOUGHT, THOROUGH, best_plan

    game, unseen = known.game, known.unseen_reserve
    now = game.position
    line = list(accumulate(game.line, play, initial=opening_position(game.deck, now.rules)))

    # The last unseen card needs no turning up, so the last news came a card earlier.
    last_news = next((past for past in line if len(past.reserve) <= max(unseen + 1, 2)), line[0])
    plan = best_plan(last_news, unseen, QUICK if quick else THOROUGH)
    if (rest := plan.rest_from(now)) is not None:
        return rest, plan.forecast

    # The player has gone their own way. Progress cannot go in circles, so a plan need only hold until the next.
    since_progress = [_drawn_round(past._replace(turned=now.turned)) for past in line if _same_progress(past, now)]
    plan, new_plans = best_plan(since_progress[0], unseen, QUICK if quick else SECOND_THOUGHT), 0
    for before, past in pairwise(since_progress):
        if same_cards(before, past):
            continue
        expected = next((move for move in plan.rest_from(before) or () if move != DRAW), None)
        if not (expected and _leads_to(before, expected, past)):
            if new_plans == MOST_NEW_PLANS:
                hint = plain_hint(game._replace(unseen_stock=0))
                return [hint] if hint else [], quick_forecast(known)
            plan, new_plans = best_plan(past, unseen, QUICK), new_plans + 1
    return plan.rest_from(now) or [], plan.forecast


def _leads_to(before: Position, move: Action, after: Position) -> bool:
    return move[0].isdigit() and same_cards(play(before, move), after)


def _same_progress(one: Position, other: Position) -> bool:
    return (one.foundations, one.reserve, one.talon) == (other.foundations, other.reserve, other.talon)


def _drawn_round(position: Position) -> Position:
    """The same for all positions that drawing leads to and back from."""
    return position._replace(turned=waste_offset(position))
