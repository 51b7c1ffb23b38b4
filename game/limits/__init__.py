"""The limits on sizes and rates, all above what a person, or a classroom behind one address, does.

docs/limits.md lists the main ones. CANFIELD_LIMITS=off lifts the rates and the connection caps; the sizes always hold.
"""

from datetime import timedelta

from game.limits.rates import Rate, TokenBucket

FRAME_BYTES = 4096
HTTP_BODY_BYTES = 64 * 1024
REQUEST_SECONDS = 20
ACTIONS_PER_RUN = 20_000
BREAKS_PER_RUN = 500
OFFLINE_RUN_AGE_MS = 400 * 24 * 3600 * 1000

MESSAGES_PER_SECOND = 100
MESSAGE_BURST = 1000
# Replaying a stored run is work too: this many of its actions count as one message.
REPLAYED_ACTIONS_PER_MESSAGE = 50
REFUSALS_BEFORE_CLOSING = 1000

QUEUED_FRAMES_BEFORE_PAUSING = 64
QUEUED_FRAMES_BEFORE_CLOSING = 2000
UNREAD_BYTES_BEFORE_PAUSING = 64 * 1024
UNREAD_SECONDS_BEFORE_CLOSING = 20
QUEUED_WRITES = 20_000
QUEUED_REQUESTS = 2000
QUEUED_SLOW_REQUESTS = 200
QUEUED_MAILS = 10

SOCKETS_PER_PLAYER = 40
SOCKETS_PER_ADDRESS = 1000

NEW_RUNS_PER_PLAYER = Rate("runs", "600/hour")
NEW_RUNS_PER_ADDRESS = Rate("runs-from", "20000/hour")
NEW_GUESTS_PER_ADDRESS = Rate("guests", "1000/hour")
NEW_DAILIES_PER_ADDRESS = Rate("dailies", "120/hour")
FORMS_PER_ADDRESS = Rate("forms", "1200/minute")
FORM_MEMORY = timedelta(minutes=10)
ADMIN_SIGN_IN_LASTS = timedelta(days=1)
DEVICE_CODE_LIFE = timedelta(minutes=10)
OPTIONS_PER_PLAYER = 50
OPTION_CHARACTERS = 30
OPTION_CHANGES_PER_PLAYER = Rate("options", "120/minute")

__all__ = ["Rate", "TokenBucket"]
