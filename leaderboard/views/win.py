"""What the win dialog says of points, the next deal and a name. Worded here, to spare the game page the strings."""

from django.http import JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import days
from game.players.middleware import VisitorRequest
from game.runs.finding import own_run
from leaderboard.ranking.outcomes import RunOutcome, outcome_of
from leaderboard.standings.win_points import points_of_win
from leaderboard.statistics.wins import is_first_win


@require_safe
@never_cache
def win(request: VisitorRequest, run_key: str) -> JsonResponse:
    run = own_run(request.visitor, run_key)
    outcome = outcome_of(run)
    is_in_time = outcome not in (RunOutcome.UNFINISHED, RunOutcome.PRACTICE)
    context = {
        "run": run,
        "earned": run.day and outcome in (RunOutcome.RANKED, RunOutcome.HINTED) and points_of_win(run.player, run.day),
        "is_provisional": run.day and not days.is_closed(run.day),
        "next_deal_at": is_in_time and run.day == days.today() and days.ends_at(days.today()),
        "is_over": is_in_time and run.day != days.today(),
        "asks_name": request.visitor.has_made_up_name and is_first_win(run, of_dailies=is_in_time),
    }
    return JsonResponse({"html": render_to_string("leaderboard/_win.html", context).strip()})
