"""Storing a player's first attempt at a puzzle. Attempts go with a guest who signs in, and are in their download."""

from typing import Any

from django.db import transaction

from game.models import Player
from game.puzzles import queries, ratings, store
from game.puzzles.models import Attempt, Puzzle, Standing
from game.queries.locks import locked_player


@transaction.atomic
def record(player_id: int, puzzle: Puzzle, *, solved: bool) -> Attempt:
    """Gives the attempt that counts, which is the earlier one if there is any."""
    player = locked_player(player_id)
    puzzle = store.found(Puzzle.objects.select_for_update(no_key=True).defer("map"), puzzle.key)
    facts = {"solved": solved, "puzzle_mu": puzzle.mu, "puzzle_sigma": puzzle.sigma}
    attempt, is_first = Attempt.objects.get_or_create(player=player, puzzle=puzzle, defaults=facts)
    if is_first:
        standing = standing_of(player)
        mu, sigma = ratings.count(standing, attempt)
        standing.save()
        if not player.banned:
            Puzzle.objects.filter(pk=puzzle.pk).update(mu=mu, sigma=sigma, tries=puzzle.tries + 1)
        store.ask_for_more_if_low(standing.tries)
    return attempt


def standing_of(player: Player | None) -> Standing:
    return next(iter(queries.standing_of(player.pk) if player else ()), Standing(player=player))


def merge(guest: Player, account: Player, **_: object) -> None:
    """Where both tried a puzzle, the earlier attempt stays."""
    if not guest.puzzle_attempts.exists():
        return
    standing, tried, repeats = Standing(player=account), set(), []
    for attempt in Attempt.objects.filter(player__in=[guest, account]).order_by("pk"):
        if attempt.puzzle_id and attempt.puzzle_id in tried:
            repeats.append(attempt.pk)
        else:
            tried.add(attempt.puzzle_id)
            ratings.count(standing, attempt)
    Attempt.objects.filter(pk__in=repeats).delete()
    guest.puzzle_attempts.update(player=account)
    standing.save()


def export(player: Player, **_: object) -> dict[str, Any]:
    standing, attempts = standing_of(player), player.puzzle_attempts.order_by("pk")
    own = Puzzle.objects.filter(run__player=player).order_by("pk").values_list("key", "run__key")
    rows = attempts.values_list("puzzle__key", "solved", "at")
    return {
        "puzzles": {
            "rating": round(standing.mu),
            "longest_streak": standing.longest_streak,
            "attempts": [{"puzzle": key, "solved": solved, "at": at} for key, solved, at in rows],
            "from_own_games": [{"puzzle": key, "run": run} for key, run in own],
        }
    }
