"""All that the game page needs to know of its visitor and of today. The page itself is the same for everyone."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import days, modes
from game.coach.views import describe_challenge
from game.engine import CLASSIC
from game.pages.links import read_link
from game.pages.offers import offer, offer_to_resume
from game.pages.shared import game_page, stamp_of
from game.players.middleware import COPY_HEADER, VisitorRequest, needs_own_page
from leaderboard import streaks
from leaderboard.ranking.board import Board
from leaderboard.today import describe_today


@require_safe
@never_cache
def visit(request: VisitorRequest) -> HttpResponse:
    """Takes the page's own query. A bad address is explained, and the player's own game stays on the table."""
    if copy := request.headers.get(COPY_HEADER):
        if copy != stamp_of(game_page(request)) or needs_own_page(request):
            return HttpResponse(status=HTTPStatus.RESET_CONTENT, content_type="text/plain")
        get_token(request)  # Renews the cookie for forms, as the page itself does.
    player, link, today = request.visitor.player, read_link(request.GET), days.today()
    waiting = list(messages.get_messages(request))
    warning = next((str(message) for message in waiting if message.level >= messages.WARNING), None)
    if not warning and "signed-out" in request.GET and player is None:  # Another tab has taken this one's message.
        warning = _("You were signed out in another tab or on another device.")
    if link.game:
        # The clock must not run while a friend reads about the time to beat.
        offered = offer(player, *link.game, needs_start=bool(link.to_beat))
        may_show_today = offered["deal"] == offered["today"] and offered["needs_start"]
    else:
        offered = (
            offer(player, *modes.find("today"), CLASSIC.name) if "today" in request.GET else offer_to_resume(player)
        )
        may_show_today = "practice" not in request.GET
    challenge, boards = describe_challenge(today), Board.of_days([today - streaks.ONE_DAY, today])
    return JsonResponse(
        {
            "name": request.visitor.name,
            "options": player and player.options,
            "offer": offered,
            "today": describe_today(request, offered, boards) if may_show_today else None,
            "problem": warning or link.problem,
            "messages": [str(message) for message in waiting if str(message) != warning],
            "has_leader": boards[-1].total > 0,
            "answers": {f"/api/challenge/{today}/": challenge} if challenge["grade"] else {},
        }
    )
