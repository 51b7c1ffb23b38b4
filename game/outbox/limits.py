"""The times of the outbox. docs/limits.md lists the main ones."""

from datetime import timedelta

CONNECT_SECONDS = 5
ANSWER_SECONDS = 20
# The wait doubles after each failure.
FIRST_WAIT_SECONDS = 5
LONGEST_WAIT_SECONDS = 15 * 60
KEY_MEMORY = timedelta(days=7)
ADDRESS_CHARACTERS = 2000
