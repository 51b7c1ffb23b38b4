"""The rating board: the accounts that have played a rated duel. Provisional ratings come last, without a rank."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.duels import limits
from game.duels.models import PROVISIONAL_SIGMA, Rating
from game.players.middleware import VisitorRequest

PAGE_ROWS = 25

_PROVISIONAL = Q(sigma__gt=PROVISIONAL_SIGMA)


class RatingRow(NamedTuple):
    rank: int | None
    rating: Rating


@require_safe
@never_cache
def rating_board(request: VisitorRequest) -> HttpResponse:
    limits.LOOKUPS_PER_ADDRESS.spend(request.visitor.address)
    player = request.visitor.player
    in_order = _listed().alias(is_last=_PROVISIONAL).order_by("is_last", "-mu", "player").select_related("player")
    page = Paginator(in_order, PAGE_ROWS).get_page(request.GET.get("page"))
    rows = [
        RatingRow(None if rating.provisional else rank, rating) for rank, rating in enumerate(page, page.start_index())
    ]
    rating = Rating.objects.filter(player=player, duels__gt=0).first() if player else None
    own_row = _row_of(rating) if rating else None
    context = {
        "page": page,
        "rows": rows,
        "rating": rating,
        "own_row": own_row,
        "own_row_is_elsewhere": own_row and rating not in page,
        "ranked": _listed().exclude(_PROVISIONAL).count(),
    }
    return render(request, "duels/ratings.html", context)


def _listed() -> QuerySet[Rating]:
    return Rating.objects.filter(duels__gt=0, player__user__isnull=False, player__banned=False)


def _row_of(rating: Rating) -> RatingRow | None:
    if not _listed().filter(pk=rating.pk).exists():
        return None
    ahead = _listed().exclude(_PROVISIONAL).filter(Q(mu__gt=rating.mu) | Q(mu=rating.mu, pk__lt=rating.pk))
    return RatingRow(None if rating.provisional else ahead.count() + 1, rating)
