"""The limits of puzzles. docs/limits.md lists the main ones."""

from datetime import timedelta

from game.limits import Rate

KEPT_IN_BROWSER = 20
OWN_IN_FRONT = 3
STREAKS_RANKED = 200
ACTIONS_PER_ATTEMPT = 2000
ATTEMPTS_PER_PLAYER = Rate("puzzles", "600/hour")

# More are made when the keenest player has fewer than this many left.
FEWEST_LEFT, MADE_AT_ONCE, MOST_IN_STORE = 25, 20, 10_000
# Each day the newest of the site's games are looked through, once their players have left them.
NEWEST_GAMES, GAMES_A_DAY, LEFT_AFTER = 5000, 200, timedelta(minutes=15)
