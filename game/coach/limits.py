"""The coach's budgets and limits. docs/limits.md lists the main ones."""

import os

from game.limits import Rate

WORKERS = 1 if (os.cpu_count() or 1) <= 2 else 2
# These three count hints, deals and reviews apart
QUEUED_SEARCHES = 200
SEARCHES_AT_ONCE_PER_PLAYER = 2
SEARCHES_AT_ONCE_PER_ADDRESS = 64
SEARCHES_PER_PLAYER = Rate("searches", "600/hour")
SEARCHES_PER_ADDRESS = Rate("searches-from", "6000/hour")
REMEMBERED_PLANS = 2000
REMEMBERED_STRETCHES = 2000
# How far back the coach looks for cards that a player saw in their other tries at a deal
OTHER_TRIES, ACTIONS_OF_OTHER_TRIES = 200, 20_000
# Suspect moves of one review that get the coach's full search; the rest get a quick one
THOROUGH_LOOKS_PER_REVIEW = 6
# A hint that has this many others ahead of it gets the quick search
THOROUGH_HINTS_IN_A_ROW = 6
# Players whose review of a daily is worked out as soon as it closes
REVIEWS_AHEAD = 100

# CPU seconds
SECONDS_PER_POSITION = 2.0
SECONDS_PER_REVIEW = 6.0
SECONDS_PER_SOLUTION = 5.0
SECONDS_PER_LEVEL = 3.0

# Seconds on the clock, queue included, after which the player is told that the coach is busy
PATIENCE_QUICK = 6
PATIENCE_SLOW = 900
SECONDS_BETWEEN_PROGRESS = 2
