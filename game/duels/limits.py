"""The sizes, times and rates of duels. docs/limits.md lists the main ones."""

from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from game.limits import Rate

SEARCH = timedelta(seconds=5)
COUNTDOWN_MS = 3000
TIME_LIMIT_MS = 360_000
# A move that was made in time may still be on its way to the database.
SETTLING_MS = 300
# The clocks of two machines, or of a run and its duel, may differ by this much.
CLOCK_SLACK_MS = 1000

# A search is renewed while its player has a socket. Without, it is passed over, and later dropped.
SEARCH_RENEWAL = timedelta(seconds=1)
SEARCH_PRESENCE = timedelta(seconds=4)
SEARCH_LIFE = timedelta(seconds=60)

RECORDING_LIFE = timedelta(weeks=1)
RECORDINGS_PER_PLAYER = 100
CHALLENGE_LIFE = timedelta(days=30)
OPEN_CHALLENGES_PER_PLAYER = 20
RATED_PER_PAIR_A_DAY = 3
LISTED_PER_PAGE = 100

NEW_DUELS_PER_PLAYER = Rate("duels", "60/hour")
NEW_DUELS_PER_ADDRESS = Rate("duels-from", "2000/hour")
BY_NAME_PER_PLAYER = Rate("challenges-by-name", "30/day")
BY_NAME_PER_PAIR = Rate("challenges-to-one", "5/day")
REQUESTS_PER_BROWSER = Rate("duel-requests", "120/minute")
LOOKUPS_PER_ADDRESS = Rate("duel-lookups", "300/minute")
PUSH_AFTER = timedelta(seconds=10)
PUSH_LIFE = timedelta(hours=6)


def count_new_duel(player_id: int, address: str) -> None:
    too_many = _("You have started a great many duels. Try again in an hour.")
    NEW_DUELS_PER_PLAYER.spend(player_id, too_many)
    NEW_DUELS_PER_ADDRESS.spend(address, too_many)
