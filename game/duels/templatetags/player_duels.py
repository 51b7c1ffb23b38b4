"""The duels on a player's page. It shows no time and no count of cards, since a run may still wait for its opponent."""

from typing import Any, NamedTuple

from django import template

from game.duels import ladder, queries
from game.duels.challenges import may_challenge
from game.duels.models import DuelOutcome, Opponent
from game.duels.rating_chart import chart_of
from game.duels.ratings import LEADS
from game.models import Player
from game.players import recent

register = template.Library()

CHARTED = 100


class DuelLine(NamedTuple):
    outcome: DuelOutcome
    names_opponent: bool
    duel_address: str | None
    run_key: str | None
    bot: ladder.Rung | None


@register.simple_tag
def duels_of(player: Player, viewer: Player | None) -> dict[str, Any]:
    history = [*map(queries.PastDuel._make, queries.history_of(player.pk, count=recent.COUNTED))]
    public = [one for one in history if one.is_public]
    rated = [one for one in public if not one.unrated and one.rating_after is not None]
    met = [one.result for one in public if viewer and one.opponent == viewer.pk]
    ids = [one.id for one in (history if viewer == player else public)[: recent.LISTED]]
    listed = queries.outcomes_with_runs(*ids) if ids else []
    return {
        "may_challenge": may_challenge(viewer, player.pk),
        "bots_beaten": ladder.RUNGS[: ladder.beaten_by(player.pk)],
        "rating": next(iter(queries.rating_of(player.pk)), None),
        "chart": chart_of(rated[:CHARTED][::-1]),
        "record": recent.HeadToHead.of(-LEADS[result] for result in met),
        "lines": [_line(queries.OUTCOME.read(row), row[-1], viewer) for row in listed],
    }


def _line(outcome: DuelOutcome, run_key: str | None, viewer: Player | None) -> DuelLine:
    """Anyone may watch the run of a public duel, once its deal is no secret."""
    duel, opponent = outcome.duelist.duel, outcome.opponent
    took_part = viewer is not None and viewer.pk in (outcome.player_id, outcome.opponent_id)
    return DuelLine(
        outcome,
        names_opponent=opponent is not None and (took_part or not opponent.private),
        duel_address=duel.get_absolute_url() if took_part and not duel.is_secret else None,
        run_key=None if duel.is_secret else run_key,
        bot=ladder.rung_of(duel.bot_rating) if outcome.against == Opponent.BOT else None,
    )
