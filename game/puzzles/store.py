"""The site's puzzles, and which of them a player gets."""

import json
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.db.models.functions import Abs
from django.utils.translation import gettext

from game import days
from game.engine import format_deck
from game.models import Player, Run
from game.puzzles import limits, queries, ratings
from game.puzzles.models import Puzzle, Standing
from game.realtime.bus import publish_on_commit
from game.refusals import NotFound
from game.solver.puzzles import maps

RUNNING_LOW = "puzzles-low"
# What `canfield puzzles 48 --seed 1 --maps` printed, so that a new site need not wait for the solver.
STARTERS = Path(__file__).with_name("starters.jsonl")
# A player solves about two in three of the puzzles that are rated this much below them.
EASIER_BY = 150


def add(puzzles: Iterable[maps.Puzzle], run: Run | None = None) -> None:
    rows = [
        Puzzle(
            # With the run's key in it, nobody can work out the link to a player's own puzzle.
            key=sha256(" ".join([*each.deck, *each.actions, run.key if run else ""]).encode()).hexdigest()[:16],
            run=run,
            mu=ratings.first_estimate(each.chance),
            sigma=ratings.FIRST_SIGMA,
            kind=each.kind,
            deck=format_deck(each.deck),
            actions=" ".join(each.actions),
            way=" ".join(each.way),
            map=each.map,
        )
        for each in puzzles
    ]
    Puzzle.objects.bulk_create(rows, ignore_conflicts=True)


def found(puzzles: QuerySet[Puzzle], key: str) -> Puzzle:
    if puzzle := puzzles.filter(key=key.lower()).first():
        return puzzle
    raise NotFound(gettext("That puzzle is not here. Its link may be incomplete, or its game was deleted."))


def of_the_day() -> str | None:
    """Its key. The first to ask on a day picks it, from those that were tried least, near the middle of the ratings."""
    today = days.today()
    for (key,) in queries.key_of_day(today):
        return key
    if not Puzzle.objects.filter(run=None).exists():
        add(maps.Puzzle(**json.loads(line)) for line in STARTERS.read_text().splitlines())
    chosen = _spare().order_by("tries", Abs(F("mu") - Standing().mu), "pk").values("pk")[:1]
    with suppress(IntegrityError), transaction.atomic():
        _spare().filter(pk__in=chosen).update(day=today)
    ask_for_more_if_low(tries=0)
    return next((key for (key,) in queries.key_of_day(today)), None)


def next_for(player: Player | None, rating: float) -> list[str]:
    """The keys of untried puzzles: first a few from the player's own games, and then those that fit best."""
    keys = Puzzle.objects.exclude(day=days.today()).values_list("key", flat=True)
    own: list[str] = []
    if player:
        keys = keys.exclude(attempts__player=player)
        own += keys.filter(run__player=player).order_by("-pk")[: limits.OWN_IN_FRONT]
    fitting = keys.filter(run=None).order_by(Abs(F("mu") - (rating - EASIER_BY)), "pk")
    return [*own, *fitting[: limits.KEPT_IN_BROWSER - len(own)]]


def is_low(tries: int) -> bool:
    """For a player who has tried so many."""
    return _spare().count() < min(tries + limits.FEWEST_LEFT, limits.MOST_IN_STORE)


def ask_for_more_if_low(tries: int) -> None:
    if is_low(tries):
        publish_on_commit(RUNNING_LOW, {})


def _spare() -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(run=None, day=None)
