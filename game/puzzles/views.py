from collections.abc import Callable, Collection
from typing import Any

from django.db.models import F, QuerySet
from django.http import JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from game import days
from game.engine import IllegalMove, MalformedAction, parse_action
from game.models import Player
from game.players.middleware import VisitorRequest
from game.puzzles import attempts, limits, store, streaks
from game.puzzles.models import Puzzle
from game.refusals import BadRequest, Illegal
from game.solver.puzzles import maps


@require_safe
@never_cache
def overview(request: VisitorRequest, club_members: Callable[[], Collection[int] | None]) -> JsonResponse:
    """The asker's figures and next puzzles. Of those named in `have`, only the key is sent."""
    player = request.visitor.player
    standing, daily = attempts.standing_of(player), store.of_the_day()
    is_tried = player is not None and player.puzzle_attempts.filter(puzzle__key=daily).exists()
    keys = [*([daily] if daily and not is_tried else []), *store.next_for(player, standing.mu)]
    missing = Puzzle.objects.filter(key__in=set(keys) - set(request.GET.get("have", "").split(",")))
    return JsonResponse(
        {
            "account": player and player.user_id,
            "rating": round(standing.mu),
            "streak": standing.streak,
            "record": streaks.longest_among(club_members()),
            "daily": {"key": daily, "until": days.ends_at(days.today())},
            "next": keys,
            "puzzles": _described(missing, player),
        }
    )


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def puzzle(request: VisitorRequest, puzzle_key: str) -> JsonResponse:
    """A post reports an attempt by its `actions`. Any that do not get past the danger are a miss."""
    asked, visitor = store.found(Puzzle.objects.all(), puzzle_key), request.visitor
    if request.method != "POST":
        (described,) = _described(Puzzle.objects.filter(pk=asked.pk), visitor.player)
        is_tried = visitor.player is not None and asked.attempts.filter(player=visitor.player).exists()
        return JsonResponse(described | {"tried": is_tried})
    limits.ATTEMPTS_PER_PLAYER.spend(visitor.identity)
    actions = request.POST.get("actions", "").replace(",", " ").split()
    if "actions" not in request.POST or len(actions) > limits.ACTIONS_PER_ATTEMPT:
        raise BadRequest
    try:
        outcome = maps.follow(asked.map, asked.position, map(parse_action, actions))
    except MalformedAction:
        raise BadRequest from None
    except IllegalMove:
        raise Illegal from None
    attempt = attempts.record(visitor.ensure_player().pk, asked, solved=outcome == maps.PAST)
    return JsonResponse({"solved": attempt.solved})


def _described(puzzles: QuerySet[Puzzle], player: Player | None) -> list[dict[str, Any]]:
    rows = puzzles.values("key", "kind", "mu", "deck", "actions", "way", "map", owner=F("run__player"))
    return [
        {
            **{name: row[name] for name in ("key", "kind", "map")},
            **{name: row[name].split() for name in ("deck", "actions", "way")},
            "rating": round(row["mu"]),
            "own": player is not None and row["owner"] == player.pk,
        }
        for row in rows
    ]
