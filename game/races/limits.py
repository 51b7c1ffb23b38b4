"""The sizes, times and rates of races. docs/limits.md lists the main ones."""

from datetime import timedelta

from game.limits import Rate

FEWEST_RACERS = 2
SEATS = 50
WATCHERS_PER_ROOM = 250

TIME_LIMITS_MINUTES = (5, 10, 15, 30)
USUAL_TIME_LIMIT_MINUTES = 10
# An outage moves the time limit, so that moves which it held up still count. After a longer one nobody is waiting.
MOST_OVERTIME_MS = 3_600_000
# How long a result shows at least, if players were ready for the next race before it came.
PODIUM = timedelta(seconds=10)

PRESENCE = timedelta(seconds=30)
# What is left of a presence when its socket closes: enough for a reload.
PRESENCE_AFTER_CLOSING = timedelta(seconds=8)
# Time to share the link in another app, or to watch a replay: the room waits, and the host stays the host.
SHORT_ABSENCE = timedelta(minutes=2)
GONE_AFTER = timedelta(minutes=1)
IDLE_ROOM_LIFE = timedelta(hours=6)

NEW_ROOMS_PER_PLAYER = Rate("rooms", "30/hour")
NEW_ROOMS_PER_ADDRESS = Rate("rooms-from", "300/hour")
UNKNOWN_CODES_PER_ADDRESS = Rate("room-codes", "600/hour")
ROOM_REQUESTS_PER_BROWSER = Rate("room-requests", "120/minute")
