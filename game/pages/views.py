from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from game import modes
from game.club.models import DEFAULT_NAME, club_of
from game.numbered import NumberedMode
from game.pages.links import read_link
from game.pages.offers import asked_game, offer
from game.pages.shared import game_page
from game.pictures.days import address_of
from game.players.middleware import VisitorRequest

THEME_COLOUR = "#0d1714"


@require_safe
@ensure_csrf_cookie
def play(request: VisitorRequest) -> HttpResponse:
    """The game page, which is the same for everyone. Only a link's preview depends on the address.

    What is personal comes from /api/visit/, which the page asks for at once.
    """
    if note := getattr(request, "signed_out_note", None):
        messages.warning(request, note)
    link = read_link(request.GET)
    if link.game:
        day = link.game[0].day(link.game[1])
        preview = link.preview() | {"preview_image": day and address_of(request, day)}
        return render(request, "game/beat.html" if link.to_beat else "game/play.html", preview)
    return HttpResponse(game_page(request))


@require_safe
@never_cache
def find_deal(request: VisitorRequest) -> JsonResponse:
    game = asked_game(request.GET.get("deal", ""), request.GET.get("rules"))
    return JsonResponse(offer(request.visitor.player, *game))


@require_safe
def practice(request: VisitorRequest) -> HttpResponse:
    player = request.visitor.player
    unfinished = modes.installed[NumberedMode.kind].waiting(player) if player else ()
    return render(request, "game/practice.html", {"unfinished": list(unfinished)})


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
