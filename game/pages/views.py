from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.club.models import DEFAULT_NAME, club_of
from game.deals import parse_day
from game.pages.offers import asked_game, deal_to_resume, offer
from game.players.middleware import VisitorRequest
from game.refusals import Refusal
from game.replays import sharing

THEME_COLOUR = "#0d1714"


@require_safe
def play(request: VisitorRequest) -> HttpResponse:
    """The game page. A bad address is explained, and the player's own game stays on the table."""
    player = request.visitor.player
    typed = request.GET.get("deal") or request.GET.get("day")
    deal = problem = None
    try:
        if typed:
            typed = typed if request.GET.get("deal") else parse_day(typed).isoformat()
            deal = asked_game(typed, request.GET.get("rules"))
    except Refusal as refusal:
        problem = str(refusal)
    context = {"offer": offer(player, *deal or deal_to_resume(player)), "linked": bool(deal), "problem": problem}
    if not (deal and request.GET.get("beat")):
        return render(request, "game/play.html", context)
    run = sharing.shared_run(request.GET["beat"], deal=deal[1], rules=deal[2])
    if run is None:
        return render(request, "game/play.html", context | {"problem": sharing.NOT_SHARED})
    # The clock must not run while the friend reads what the link is about.
    context |= {"offer": offer(player, *deal, needs_start=True), "to_beat": run}
    linked_time = {"deal": int(run.deal), "rules": run.rules, "run": run.key}
    return render(request, "game/beat.html", context | {"linked_time": linked_time})


@require_safe
@never_cache
def find_deal(request: VisitorRequest) -> JsonResponse:
    game = asked_game(request.GET.get("deal", ""), request.GET.get("rules"))
    return JsonResponse(offer(request.visitor.player, *game))


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, "game/how_to_play.html")


@require_safe
def lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "game/lesson.html")


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"game/icons/icon-{size}.png"), "sizes": f"{size}x{size}", "type": "image/png", "purpose": use}
        for size in (192, 512)
        for use in ("any", "maskable")
    ]
    name = club_of(request).name
    description = {
        "id": "/",
        "name": name,
        "short_name": "Canfield" if name == DEFAULT_NAME else name,
        "description": _("One Canfield solitaire deal a day, the same for everyone."),
        "lang": get_language(),
        "start_url": "/",
        "display": "standalone",
        "background_color": THEME_COLOUR,
        "theme_color": THEME_COLOUR,
        "categories": ["games"],
        "icons": icons,
    }
    return JsonResponse(description, content_type="application/manifest+json")
