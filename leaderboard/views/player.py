"""A player's page. It is made of sections: templates that are given `player`, and `viewer`, who may be None."""

from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import modes
from game.players.middleware import VisitorRequest
from game.queries.players import player_with_id
from game.refusals import NotFound
from leaderboard import limits
from leaderboard.medals import medals_of

# These follow the modes' sections.
SECTIONS = ["leaderboard/_player_honours.html", "leaderboard/_player_dailies.html"]


@require_safe
@never_cache
def player_page(request: VisitorRequest, player_id: int) -> HttpResponse:
    limits.PLAYER_PAGES_PER_ADDRESS.spend(request.visitor.address)
    viewer, player = request.visitor.player, player_with_id(player_id)
    if player is None or (player.banned and player != viewer):
        raise NotFound(_("There is no player’s page here."))
    if player.private and player != viewer:
        return render(request, "leaderboard/private_player.html")
    of_modes = [mode.player_section for mode in reversed(modes.installed.values()) if mode.player_section]
    context = {"player": player, "viewer": viewer, "medals": medals_of(player), "sections": of_modes + SECTIONS}
    return render(request, "leaderboard/player.html", context)
