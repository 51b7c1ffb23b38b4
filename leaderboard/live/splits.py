"""What a page needs to show where a run's time went."""

from typing import Any

from game.models import Run
from leaderboard.live.ghosts import pace_of
from leaderboard.statistics.wins import counted_wins


def splits_of(run: Run) -> dict[str, Any]:
    """The run's pace beside that of the player's fastest other win: of this deal, or else of any under its rules."""
    wins = counted_wins(run.player).filter(rules=run.rules).exclude(pk=run.pk).order_by("elapsed_ms", "pk")
    among, best = "deal", wins.filter(deal=run.deal).first()
    if best is None:
        among, best = "all", wins.first()
    return {"pace": pace_of(run), "best": best and {"of": among, "time_ms": best.elapsed_ms, "pace": pace_of(best)}}
