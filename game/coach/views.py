from datetime import date

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import dailies, days, deals
from game.coach import analyses, coaching
from game.players.middleware import VisitorRequest


@require_safe
def challenge(request: HttpRequest, day: str) -> JsonResponse:
    """The day's grade and target times. A past day that nobody has opened has none yet."""
    return JsonResponse(describe_challenge(deals.parse_day(day)))


def describe_challenge(day: date) -> dict[str, object]:
    found = dailies.challenge_of(day)
    return {"date": day} | (found._asdict() if found else dict.fromkeys(dailies.Challenge._fields))


@require_safe
@never_cache
def coaching_of_day(request: VisitorRequest, day: str) -> JsonResponse:
    asked, player = deals.parse_day(day), request.visitor.player
    coached = player is not None and coaching.is_coached(player.pk, asked.isoformat())
    return JsonResponse({"date": asked, "coached": coached, "solution_opens_at": days.closes_at(asked)})


@require_safe
@never_cache
def accuracy(request: VisitorRequest) -> JsonResponse:
    return JsonResponse({"trends": analyses.trends(request.visitor.player)})
