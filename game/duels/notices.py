"""The duels' topics on the bus."""

from collections.abc import Iterable

from game.realtime.bus import publish_on_commit

# {"players": [ids]}: something of these players' searches, duels or news has changed.
CHANGED = "duels-changed"
# {}: a search has begun or ended.
SEARCHING = "duels-searching"


def announce(player_ids: Iterable[int | None]) -> None:
    publish_on_commit(CHANGED, {"players": [player_id for player_id in player_ids if player_id]})


def announce_searches(player_ids: Iterable[int]) -> None:
    announce(player_ids)
    publish_on_commit(SEARCHING, {})
