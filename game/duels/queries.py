"""What a player's page and Play someone ask of duels."""

from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from game.contests.models import Status
from game.duels.models import Duelist, DuelOutcome, DuelResult, Opponent, Rating
from game.queries.joined import Joined
from game.queries.prepared import prepared

_BULKY = ("trace", "solution", "bot_trace", "bot_journal", "options")
OUTCOME = Joined(DuelOutcome, "opponent", "duelist", "duelist__duel", defer=_BULKY)
CHALLENGER = Joined(Duelist, "duel", "duel__invited", defer=_BULKY)


class PastDuel(NamedTuple):
    """The names are the fields of a DuelOutcome."""

    id: int
    opponent: int | None
    result: str
    unrated: str
    rating_after: int | None
    rating_change: int | None
    decided_at: datetime
    is_public: bool


@prepared
def rating_of(player_id: int) -> QuerySet[Rating]:
    return Rating.objects.filter(player=player_id, duels__gt=0)


@prepared
def history_of(player_id: int, *, count: int) -> QuerySet[DuelOutcome, tuple[Any, ...]]:
    """A duel is not public if either result is held or hidden, or either player is banned."""
    set_aside = Duelist.objects.filter(~Q(status=Status.ACCEPTED) | Q(player__banned=True))
    both_stand = Q(against=Opponent.BOT) | Q(~Exists(set_aside.filter(duel=OuterRef("duelist__duel"))))
    outcomes = DuelOutcome.objects.filter(player=player_id).order_by("-pk")
    marked = outcomes.annotate(is_public=Q(duelist__status=Status.ACCEPTED) & both_stand)
    return marked.values_list(*PastDuel._fields)[:count]


@prepared
def outcomes_with_runs(*ids: int) -> QuerySet[DuelOutcome, tuple[Any, ...]]:
    return DuelOutcome.objects.filter(pk__in=ids).order_by("-pk").values_list(*OUTCOME.columns, "duelist__run__key")


@prepared
def last_outcomes(player_id: int, *, count: int) -> QuerySet[DuelOutcome, tuple[Any, ...]]:
    """A duel's page shows what became of its recording, so that takes the place of the row against the bot."""
    later = DuelOutcome.objects.filter(duelist=OuterRef("duelist"), pk__gt=OuterRef("pk"))
    outcomes = DuelOutcome.objects.filter(~Exists(later), player=player_id)
    return outcomes.order_by("-pk").values_list(*OUTCOME.columns)[:count]


@prepared
def open_challenges(player_id: int, now: datetime) -> QuerySet[Duelist, tuple[Any, ...]]:
    waiting = Duelist.objects.filter(player=player_id, duel__is_challenge=True, duel__waits_until__gt=now)
    return waiting.order_by("-pk").values_list(*CHALLENGER.columns)


@prepared
def ratings_of_bots_beaten(player_id: int) -> QuerySet[DuelOutcome, tuple[int | None]]:
    wins = DuelOutcome.objects.filter(against=Opponent.BOT, result=DuelResult.WON, duelist__status=Status.ACCEPTED)
    return wins.filter(player=player_id).values_list("duelist__duel__bot_rating").distinct()
