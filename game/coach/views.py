from datetime import date

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import dailies, days, deals
from game.coach import analyses
from game.players.middleware import VisitorRequest


@require_safe
def challenge(request: HttpRequest, day: str) -> JsonResponse:
    """The day's grade and target times, which a past day that nobody has opened lacks, and when it closes."""
    return JsonResponse(describe_challenge(deals.parse_day(day)))


def describe_challenge(day: date) -> dict[str, object]:
    found = dailies.challenge_of(day)
    graded = found._asdict() if found else dict.fromkeys(dailies.Challenge._fields)
    return {"date": day, "solution_opens_at": days.closes_at(day)} | graded


@require_safe
@never_cache
def accuracy(request: VisitorRequest) -> JsonResponse:
    return JsonResponse({"trends": analyses.trends(request.visitor.player)})
