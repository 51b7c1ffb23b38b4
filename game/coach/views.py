from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from game import dailies, deals


@require_safe
def challenge(request: HttpRequest, day: str) -> JsonResponse:
    """The day's grade and target times. A past day that nobody has opened has none yet."""
    date = deals.parse_day(day)
    found = dailies.challenge_of(date)
    return JsonResponse({"date": date} | (found._asdict() if found else dict.fromkeys(dailies.Challenge._fields)))
