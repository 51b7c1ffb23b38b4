"""The sizes, times and rates of cups. docs/limits.md lists the main ones."""

from datetime import timedelta

from game.limits import Rate

MOST_ENTRANTS = 500
WATCHERS_PER_CUP = 1000
MOST_ROUNDS = 7
MOST_MINUTES = 60
MOST_DAYS = 14
FURTHEST_AHEAD = timedelta(days=366)
COMING_PER_ORGANISER = 20
# A weekly cup ends its series after so many in a row without a champion.
MOST_QUIET_WEEKS = 4

# Before each round of a live cup, and between the rounds of a sitting.
BREAK_MS = 45_000
SITTING_BREAK_MS = 15_000
# Less than a race gets, since a cup keeps to its timetable.
MOST_OVERTIME_MS = 60_000
# Before a live cup starts, and before an open one closes.
REMINDER, LAST_CALL = timedelta(minutes=10), timedelta(hours=6)

# What a socket is sent of a large field. The API gives all rows.
ROWS_SENT = 50
RUNNERS_SENT = 12

NEW_CUPS_PER_PLAYER = Rate("cups", "20/hour")
NEW_CUPS_PER_ADDRESS = Rate("cups-from", "60/hour")
CUP_PAGES_PER_ADDRESS = Rate("cup-pages", "6000/minute")
CUP_REQUESTS_PER_BROWSER = Rate("cup-requests", "120/minute")
