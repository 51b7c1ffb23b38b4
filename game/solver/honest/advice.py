"""Advice that keeps to one plan, although each question stands alone.

A plan depends only on the position that it was made in. So the game's history tells which plan is being followed.
"""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from game.engine import CLASSIC, DRAW, Action, Card, Position, Rules, opening_position, play
from game.solver.hints import plain_hint
from game.solver.honest.knowledge import Knowledge, knowledge_of
from game.solver.honest.plans import same_cards
from game.solver.moves import waste_offset

# The first of a player's own moves between columns gets a thorough new plan, and so many more get a quick one.
MOST_QUICK_PLANS = 20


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
    from game.solver.honest.first_pass import first_pass_plan

    known = knowledge_of(seen, actions, rules)
    if known.game.position.won:
        return Advice(None, 1.0, [])
    plan, odds = first_pass_plan(known) if known.unseen_stock else _rest_of_plan(known, quick)
    return Advice(plan[0] if plan else None, odds, plan)


def chance(seen: Sequence[Card | None], actions: Sequence[Action], rules: Rules = CLASSIC) -> float:
    """The chance that following the advice wins from here, by a quicker look than `advise` takes."""
    from game.solver.honest.first_pass import first_pass_chance
    from game.solver.honest.planning import QUICK, best_plan

    known = knowledge_of(seen, actions, rules)
    if known.unseen_stock:
        return first_pass_chance(known)
    return best_plan(_drawn_round(known.game.position), known.unseen_reserve, QUICK).chance


def _rest_of_plan(known: Knowledge, quick: bool) -> tuple[list[Action], float]:
    from game.solver.honest.planning import QUICK, THOROUGH, best_plan

    game, unseen, effort = known.game, known.unseen_reserve, QUICK if quick else THOROUGH
    now = game.position
    line = list(accumulate(game.line, play, initial=opening_position(game.deck, now.rules)))

    # The last unseen card needs no turning up, so the last news came a card earlier.
    last_news = next((past for past in line if len(past.reserve) <= max(unseen + 1, 2)), line[0])
    plan = best_plan(last_news, unseen, effort)
    if (rest := plan.rest_from(now)) is not None:
        return rest, plan.chance

    # The player has gone their own way. Progress cannot go in circles, so a plan need only hold until the next.
    since_progress = [_drawn_round(past._replace(turned=now.turned)) for past in line if _same_progress(past, now)]
    plan, new_plans = best_plan(since_progress[0], unseen, effort), 0
    for before, past in zip(since_progress, since_progress[1:], strict=False):
        if same_cards(before, past):
            continue
        expected = next((move for move in plan.rest_from(before) or () if move != DRAW), None)
        if not (expected and _leads_to(before, expected, past)):
            if new_plans > MOST_QUICK_PLANS:
                hint = plain_hint(game._replace(unseen_stock=0))
                return [hint] if hint else [], best_plan(_drawn_round(now), unseen, QUICK).chance
            plan, new_plans = best_plan(past, unseen, QUICK if new_plans else effort), new_plans + 1
    return plan.rest_from(now) or [], plan.chance


def _leads_to(before: Position, move: Action, after: Position) -> bool:
    return move[0].isdigit() and same_cards(play(before, move), after)


def _same_progress(one: Position, other: Position) -> bool:
    return (one.foundations, one.reserve, one.talon) == (other.foundations, other.reserve, other.talon)


def _drawn_round(position: Position) -> Position:
    """The same for all positions that drawing leads to and back from."""
    return position._replace(turned=waste_offset(position))
