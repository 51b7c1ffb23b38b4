"""The limits of Web Push. docs/limits.md lists the main ones."""

from datetime import timedelta

from game.limits import Rate

PUSHES_A_DAY = 3
SENT_AT_ONCE = 8
REMINDER_LIFE = timedelta(hours=1)
REMINDERS_PER_WRITE = 200
CHANGES_PER_PLAYER = Rate("push", "120/hour")
