from datetime import date

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from game import dailies, deals


@require_safe
def challenge(request: HttpRequest, day: str) -> JsonResponse:
    """The day's grade and target times. A past day that nobody has opened has none yet."""
    return JsonResponse(describe_challenge(deals.parse_day(day)))


def describe_challenge(day: date) -> dict[str, object]:
    found = dailies.challenge_of(day)
    return {"date": day} | (found._asdict() if found else dict.fromkeys(dailies.Challenge._fields))
