"""Finding runs."""

import re

from game import days, deals
from game.models import Player, Run
from game.models.lookup import newest
from game.players.visitor import Visitor
from game.races.deals import race_is_running
from game.refusals import NotFound

_RUN_KEY = re.compile(r"[0-9a-f]{16}")


def find_run(run_key: str) -> Run:
    """Anyone's run. Raises NotFound."""
    if _RUN_KEY.fullmatch(run_key) and (run := newest(Run, key=run_key)):
        return run
    raise NotFound


def own_run(visitor: Visitor, run_key: str) -> Run:
    """Raises NotFound for another player's run too, so that nobody learns which runs exist."""
    run = find_run(run_key)
    if visitor.player is None or run.player_id != visitor.player.pk:
        raise NotFound
    run.player = visitor.player
    return run


def latest_run(player: Player | None, deal: str) -> Run | None:
    return newest(Run, player_id=player.pk, deal=deal) if player else None


def current_run(player: Player | None) -> Run | None:
    """The solo game that the player was last busy with, on any device. It may be won."""
    if player is None:
        return None
    last_active = player.runs.exclude(deal__startswith=deals.RACE_PREFIX).order_by("active_at", "id").last()
    return latest_run(player, last_active.deal) if last_active else None


def is_secret(deal: str) -> bool:
    """Whether the deal's unseen cards, its solution and other players' moves must still be withheld."""
    if day := deals.day_of_deal(deal):
        return not days.is_closed(day)
    return deals.is_race(deal) and race_is_running(deal)
