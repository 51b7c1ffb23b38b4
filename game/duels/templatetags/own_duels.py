"""What Play someone lists of a player's duels."""

from typing import Any

from django import template

from game import clock
from game.duels import ladder, queries
from game.duels.messages import opponent_name
from game.duels.models import Duelist, DuelOutcome
from game.models import Player

register = template.Library()

LISTED = 10


@register.simple_tag
def open_challenges(player: Player | None) -> list[Duelist]:
    return [*map(queries.CHALLENGER.read, queries.open_challenges(player.pk, clock.now()))] if player else []


@register.simple_tag
def last_duels(player: Player | None) -> list[tuple[DuelOutcome, str]]:
    outcomes = map(queries.OUTCOME.read, queries.last_outcomes(player.pk, count=LISTED) if player else ())
    return [(one, opponent_name(one.against, one.opponent, one.duelist.duel)) for one in outcomes]


@register.simple_tag
def bots_beaten(player: Player | None) -> int:
    return ladder.beaten_by(player.pk) if player else 0


@register.simple_tag
def bot_ladder(beaten: int) -> dict[str, Any]:
    return {"rungs": ladder.RUNGS, "beaten": beaten, "next": ladder.next_after(beaten)}
