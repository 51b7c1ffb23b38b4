from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.players.middleware import VisitorRequest
from leaderboard import limits
from leaderboard.records import RecordsFigure
from leaderboard.views.selection import groups_and_asked, query_of


@require_safe
@never_cache
def page(request: VisitorRequest) -> HttpResponse:
    limits.PLAYER_PAGES_PER_ADDRESS.spend(request.visitor.address)
    groups, group = groups_and_asked(request, is_bare=True)
    figure = RecordsFigure(group and group.remember_roster())
    context = {
        "records": figure.lines(request.visitor.player),
        "lags": figure.is_large,
        "group": group,
        "groups": [(own_group, request.path + query_of(group=own_group.key)) for own_group in groups],
        "everyone": f"{request.path}?group=",
    }
    return render(request, "leaderboard/records.html", context)
