"""What other apps can hook into."""

from django.dispatch import Signal

# A topic of game.realtime.bus, published on commit. The notice is {"days": ["2026-12-25", ...]}.
BOARDS_CHANGED = "boards-changed"
# These topics only wake jobs: one of those days is over, and someone has begun their first try of a daily.
PAST_DAY_CHANGED = "past-day-changed"
PLAYER_STARTED = "player-started"

# Sent with the players `guest` and `account`, both locked, inside the transaction that merges them. The runs have
# moved already. The guest is deleted next, along with every row that still points at it.
players_merging = Signal()

# Sent with `player`. A receiver returns a dict, which is added to the player's download of their data.
exporting = Signal()
