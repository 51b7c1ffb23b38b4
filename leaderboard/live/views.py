from django.http import JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.limits import Rate
from game.pages.offers import asked_game
from game.players.middleware import VisitorRequest
from game.refusals import NotFound
from game.runs.finding import find_run, own_run
from leaderboard.live.ghosts import find_ghost, ghosts_for, pace_of
from leaderboard.live.splits import splits_of

PACES_PER_ADDRESS = Rate("ghosts", "600/minute")


@require_safe
@never_cache
def ghosts(request: VisitorRequest, deal: str) -> JsonResponse:
    game = asked_game(deal, request.GET.get("rules"))
    offered = ghosts_for(request.visitor.player, *game, request.GET.get("beat", ""))
    return JsonResponse({"ghosts": [ghost.as_json() for ghost in offered]})


@require_safe
@never_cache
def ghost(request: VisitorRequest, deal: str, ghost_id: str) -> JsonResponse:
    PACES_PER_ADDRESS.spend(request.visitor.address)
    game = asked_game(deal, request.GET.get("rules"))
    found = find_ghost(request.visitor.player, *game, ghost_id, request.GET.get("run", ""))
    if found is None:
        raise NotFound(_("That ghost has no finished run of this deal."))
    return JsonResponse(found.as_json() | {"pace": pace_of(find_run(found.run_key))})


@require_safe
@never_cache
def splits(request: VisitorRequest, run_key: str) -> JsonResponse:
    PACES_PER_ADDRESS.spend(request.visitor.address)
    run = own_run(request.visitor, run_key)
    return JsonResponse(splits_of(run))
