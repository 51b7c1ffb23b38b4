"""The limits of chats. docs/limits.md lists the main ones."""

from datetime import timedelta

from game.limits import Rate

SENT_AT_ONCE = 2
# For all of one attempt, also if the service sends its answer a byte at a time.
ATTEMPT_SECONDS = 45
MORNING_POST_LIFE = timedelta(hours=2)
TEST_POST_LIFE = timedelta(minutes=5)
CHANGES_PER_PLAYER = Rate("chat", "20/hour")
