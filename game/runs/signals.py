from datetime import date
from typing import NamedTuple

from django.dispatch import Signal


class Further(NamedTuple):
    """A move that does not win has taken a run of that day's deal to more cards home than it has had.

    The run was begun on the day, and the day has not closed.
    """

    player_id: int
    day: date
    home: int


# Both are sent with `run`, freshly read and locked, inside the transaction that stores the change.
# A receiver's writes stand or fall with it.
run_started = Signal()
run_won = Signal()

# Sent likewise with `moves`, a list of Further, for all such moves of a commit.
got_further = Signal()

# Sent with `run`, likewise, when a page says that a pause began some time ago.
paused_earlier = Signal()

# A topic of game.realtime.bus: a run was paused, resumed or set aside. The notice is {"player", "deal", "from"}.
RUN_CHANGED = "run-changed"
