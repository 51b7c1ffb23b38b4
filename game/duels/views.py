"""The list of a player's duels as JSON, and a bot's replay."""

from django.core.paginator import Paginator
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import engine
from game.duels import history, limits
from game.duels.messages import opponent_name
from game.duels.models import Duelist, DuelOutcome, Opponent, Rating, typed_key
from game.duels.ratings import ratings_of
from game.players.middleware import VisitorRequest
from game.refusals import NotFound
from game.replays.access import NO_REPLAY
from game.replays.recording import describe_play
from game.runs import journal


@require_safe
@never_cache
def own_duels(request: VisitorRequest) -> JsonResponse:
    limits.LOOKUPS_PER_ADDRESS.spend(request.visitor.address)
    player = request.visitor.player
    rating = ratings_of([player.pk])[player.pk] if player else Rating()
    outcomes = history.outcomes_of(player) if player else DuelOutcome.objects.none().order_by("pk")
    page = Paginator(outcomes, limits.LISTED_PER_PAGE).get_page(request.GET.get("page"))
    return JsonResponse(
        {
            "rating": rating.number,
            "provisional": rating.provisional,
            "duels": [history.describe_outcome(outcome) for outcome in page],
            "next": f"{request.path}?page={page.next_page_number()}" if page.has_next() else None,
        }
    )


@require_safe
@never_cache
def bot_replay(request: VisitorRequest, deal: str) -> HttpResponse:
    """Only for the player who met it, once their own run has ended."""
    limits.LOOKUPS_PER_ADDRESS.spend(request.visitor.address)
    ended = Duelist.objects.filter(duel__deal=typed_key(deal), against=Opponent.BOT, lasted_ms__isnull=False)
    own = ended.filter(player=request.visitor.player).select_related("duel").first()
    if own is None:
        raise NotFound(NO_REPLAY)
    play = describe_play(engine.parse_deck(own.duel.deck), journal.decode_entries(bytes(own.duel.bot_journal)))
    recording = {"kind": "duel", "deal": own.duel.deal, "name": opponent_name(Opponent.BOT, None)} | play
    return render(request, "replays/replay.html", {"recording": recording, "title": _("Duel")})
