"""Has a room's next deck made while its players get ready, by one process."""

import logging
from datetime import datetime, timedelta

from game import clock, dailies, engine
from game.races import rooms
from game.races.models import Room
from game.races.state import RoomState
from game.realtime import background
from game.realtime.commits import write
from game.refusals import Refusal

logger = logging.getLogger(__name__)

# After this long the process that was making a deck is taken to have failed, and any other may try.
CLAIM_LIFE = timedelta(seconds=10)

_dealing: set[int] = set()


def ask_for_deck(state: RoomState) -> None:
    room = state.room
    is_claimed = room.dealing_since and abs(state.now - room.dealing_since) < CLAIM_LIFE
    if room.pk not in _dealing and not is_claimed:
        _dealing.add(room.pk)
        background.spawn(_deal(room.pk, room.dealing_since))


async def _deal(room_id: int, old_claim: datetime | None) -> None:
    try:
        if await write(_claim, room_id, old_claim):
            await write(_store, room_id, *await dailies.fresh_deck())
    except Refusal:
        pass  # The claim runs out, and the room asks again.
    except Exception:
        logger.exception("Making a deck for a race failed")
    finally:
        _dealing.remove(room_id)


def _claim(room_id: int, old_claim: datetime | None) -> bool:
    return Room.objects.filter(pk=room_id, next_deck="", dealing_since=old_claim).update(dealing_since=clock.now()) == 1


def _store(room_id: int, deck: engine.Deck, solution: list[str]) -> None:
    made = {"next_deck": engine.format_deck(deck), "next_solution": " ".join(solution)}
    if Room.objects.filter(pk=room_id, next_deck="").update(**made):
        rooms.advance(room_id)
