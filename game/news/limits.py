"""The sizes and times of news."""

ITEMS_AT_ONCE = 10
# These catch what happens while Redis is down. A call is soon over, so it is read more often.
CALLS_REREAD_SECONDS = 2
ITEMS_REREAD_SECONDS = 15
