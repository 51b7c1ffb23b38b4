"""Turning searches into duels. Each write first takes the searches that it means, so no search starts two."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from datetime import timedelta

from django.db.models import F, QuerySet
from django.db.models.functions import Abs, Coalesce

from game import clock, days
from game.contests.models import Status
from game.contests.outages import announce_start
from game.duels import limits, notices
from game.duels.bot import Bot
from game.duels.models import START_MU, Duel, Duelist, DuelSearch, Opponent, SpareDeck, Unrated
from game.runs import journal

RECORDINGS_CONSIDERED = 50


class OutOfDecks(Exception):
    pass


def start_live(pairs: Sequence[tuple[int, int]]) -> None:
    """Raises OutOfDecks if no pair could start."""
    searches = _locked_searches([player_id for pair in pairs for player_id in pair], is_challenge=False)
    pairs = [pair for pair in pairs if searches.keys() >= set(pair)]
    decks = _take_decks(SpareDeck.objects.all(), len(pairs))
    pairs, now = pairs[: len(decks)], clock.now()
    player_ids = [player_id for pair in pairs for player_id in pair]
    met = meetings_today(player_ids)
    duels = Duel.objects.bulk_create(
        Duel(deck=spare.deck, solution=spare.solution, met_at=now, unrated=_past_the_limit(met[frozenset(pair)]))
        for spare, pair in zip(decks, pairs, strict=True)
    )
    _begin([(duel, player_id) for duel, pair in zip(duels, pairs, strict=True) for player_id in pair], Opponent.LIVE)


def start_against_recording(player_id: int, rating: float) -> bool:
    """False if the player still searches, since no recording waits for them."""
    if not _locked_searches([player_id], is_challenge=False):
        return True
    waiting = Duelist.objects.filter(
        duel__waits_until__gt=clock.now(), duel__is_challenge=False, status=Status.ACCEPTED, player__banned=False
    )
    gap = Abs(Coalesce(F("player__rating__mu"), START_MU) - rating)
    nearest = waiting.exclude(player=player_id).order_by(gap, "pk").values_list("duel", "player")
    met = meetings_today([player_id])
    found = [
        (duel_id, _past_the_limit(met[frozenset((player_id, owner_id))]))
        for duel_id, owner_id in nearest[:RECORDINGS_CONSIDERED]
    ]
    for duel_id, unrated in sorted(found, key=lambda recording: bool(recording[1])):
        if meet(duel_id, player_id, unrated):
            return True
    return False


def meet(duel_id: int, player_id: int, unrated: str) -> bool:
    """Makes the player the second person of a run that waits. False if someone else was first."""
    now = clock.now()
    taken = Duel.objects.filter(pk=duel_id, waits_until__gt=now).update(waits_until=None, met_at=now, unrated=unrated)
    if taken:
        _begin([(Duel(pk=duel_id), player_id)], Opponent.RECORDED)
        notices.announce(Duelist.objects.filter(duel=duel_id).values_list("player", flat=True))
    return bool(taken)


def start_against_bot(player_id: int, spare_id: int, bot: Bot, chosen_level: int | None) -> None:
    """Raises OutOfDecks if the deck that the bot has played was taken meanwhile."""
    if _locked_searches([player_id], is_challenge=False, bot_level=chosen_level):
        [spare] = _take_decks(SpareDeck.objects.filter(pk=spare_id), 1)
        duel = Duel.objects.create(
            deck=spare.deck,
            solution=spare.solution,
            unrated=Unrated.BOT if chosen_level else "",
            bot_rating=bot.rating,
            bot_trace=bot.timeline.trace,
            bot_time_ms=bot.timeline.time_ms,
            bot_journal=b"".join(journal.encode_entries(bot.furthest_try)),
        )
        _begin([(duel, player_id)], Opponent.BOT)


def start_challenge(player_id: int) -> None:
    """Raises OutOfDecks."""
    for search in _locked_searches([player_id], is_challenge=True).values():
        [spare] = _take_decks(SpareDeck.objects.all(), 1)
        duel = Duel(deck=spare.deck, solution=spare.solution, is_challenge=True, unrated=Unrated.FRIEND)
        duel.invited_id, duel.by_name = search.invited_id, search.by_name
        duel.save()
        _begin([(duel, player_id)], "")


def meetings_today(player_ids: Collection[int]) -> Counter[frozenset[int]]:
    """How many duels that may be rated each pair with one of these players has begun."""
    midnight = days.ends_at(days.today() - timedelta(days=1))
    own = Duelist.objects.filter(player__in=player_ids, duel__met_at__gte=midnight, duel__unrated="")
    people: dict[int, set[int]] = defaultdict(set)
    for duel_id, player_id in Duelist.objects.filter(duel__in=own.values("duel")).values_list("duel", "player"):
        people[duel_id].add(player_id)
    return Counter(map(frozenset, people.values()))


def _past_the_limit(meetings: int) -> str:
    return Unrated.LIMIT if meetings >= limits.RATED_PER_PAIR_A_DAY else ""


def _locked_searches(
    player_ids: Collection[int], *, is_challenge: bool, bot_level: int | None = None
) -> dict[int, DuelSearch]:
    searches = DuelSearch.objects.filter(player__in=player_ids, is_challenge=is_challenge, bot_level=bot_level)
    return {search.player_id: search for search in searches.select_for_update().order_by("pk")}


def _take_decks(stock: QuerySet[SpareDeck], count: int) -> list[SpareDeck]:
    decks = list(stock.select_for_update(skip_locked=True).order_by("pk")[:count])
    if count and not decks:
        raise OutOfDecks
    SpareDeck.objects.filter(pk__in=[deck.pk for deck in decks]).delete()
    return decks


def _begin(places: Sequence[tuple[Duel, int]], against: str) -> None:
    at, boot, uptime_ms = clock.instant(limits.COUNTDOWN_MS)
    start = {"starts_at": at, "start_boot": boot, "start_uptime_ms": uptime_ms}
    Duelist.objects.bulk_create(
        Duelist(duel_id=duel.pk, player_id=player_id, against=against, **start) for duel, player_id in places
    )
    player_ids = [player_id for _duel, player_id in places]
    DuelSearch.objects.filter(player__in=player_ids).delete()
    notices.announce_searches(player_ids)
    announce_start()
