"""What a page needs to show where a run's time went."""

from typing import Any

from game.models import Run
from leaderboard.live.ghosts import pace_of
from leaderboard.summary.figures import History


def splits_of(run: Run, history: History) -> dict[str, Any]:
    """The run's pace beside that of the player's fastest other win: of this deal, or else of any under its rules."""
    wins = run.player.runs.filter(rules=run.rules, won_at__isnull=False).exclude(pk__in=[run.pk, *history.hidden])
    among, best = "deal", wins.filter(deal=run.deal).order_by("elapsed_ms", "pk").first()
    if best is None:
        fastest = [record.run_id for record in history.games[run.rules].records[-2:]]
        among, best = "all", wins.filter(pk__in=fastest).order_by("elapsed_ms").first()
    return {"pace": pace_of(run), "best": best and {"of": among, "time_ms": best.elapsed_ms, "pace": pace_of(best)}}
