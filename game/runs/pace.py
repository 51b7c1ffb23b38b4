"""Telling a win that is faster than a person can play."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress

from django.conf import settings

from game import engine
from game.engine.cards import RANK_OF, SUITS, is_red
from game.engine.notation import CARD_MOVES, FOUNDATION
from game.engine.rules import lifted_cards
from game.models import Run
from game.runs.journal import TimedAction

# A player who knows the deal plays its opening by heart. Any stretch short of the whole may be this many moves ahead.
OPENING_SLACK_MOVES = 10


def hand_moves(entries: Iterable[TimedAction]) -> int:
    """Draws, undos and auto-finish are left out, and a whole column counts once."""
    return sum(entry.action in CARD_MOVES for entry in entries)


def is_too_fast(run: Run, entries: Sequence[TimedAction]) -> bool:
    # Finding the safe moves takes a replay, which nearly no win needs.
    return (
        bool(settings.CANFIELD_LIMITS)
        and _beats_the_pace(run, entries, forgiven=())
        and _beats_the_pace(run, entries, forgiven=set(_safe_moves_home(run, entries)))
    )


def _beats_the_pace(run: Run, entries: Sequence[TimedAction], forgiven: Collection[int]) -> bool:
    """Over the whole run, or over any stretch from its start. A forgiven move needs no more time than it took."""
    pace_ms, needed_ms, previous_ms = settings.CANFIELD_PACE_MS, 0, 0
    for index, (action, elapsed_ms) in enumerate(entries):
        if action in CARD_MOVES:
            needed_ms += min(elapsed_ms - previous_ms, pace_ms) if index in forgiven else pace_ms
        if elapsed_ms < needed_ms - OPENING_SLACK_MOVES * pace_ms:
            return True
        previous_ms = elapsed_ms
    return bool(run.elapsed_ms < needed_ms)


def _safe_moves_home(run: Run, entries: Sequence[TimedAction]) -> Iterator[int]:
    """The indices of the moves that a page may have made by itself: the other colour is at most two ranks behind."""
    game = run.new_game()
    with suppress(engine.IllegalMove):  # Only a run that was not played through the engine has one.
        for index, (action, _elapsed_ms) in enumerate(entries):
            before, game = game.position, game.act(action)
            if action in CARD_MOVES and CARD_MOVES[action].target == FOUNDATION:
                [card] = lifted_cards(before, CARD_MOVES[action])
                steps = (RANK_OF[card] - RANK_OF[before.base]) % 13
                homes = zip(SUITS, before.foundations, strict=True)
                if all(home >= steps - 1 for suit, home in homes if is_red(card[0] + suit) != is_red(card)):
                    yield index
