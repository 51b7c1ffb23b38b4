"""A run as a replay needs it."""

from typing import Any

from game import deals, engine
from game.models import Run
from game.races.models import Race
from game.runs import journal


def recording_of(run: Run) -> dict[str, Any]:
    """Holds only the cards that the run turned up, so a player's own replay gives nothing away."""
    entries = journal.entries_of(run)
    if deals.is_race(run.deal):
        # What was played after the end did not count.
        lasted_ms = Race.objects.filter(deal=run.deal).values_list("lasted_ms", flat=True).first()
        entries = [entry for entry in entries if lasted_ms is None or entry.elapsed_ms <= lasted_ms]
    actions = [entry.action for entry in entries]
    game = engine.replay(engine.parse_deck(run.deck), actions)
    return {
        "run": run.key,
        "deal": deals.public_name(run.deal),
        "name": run.player.name,
        "won": game.position.won,
        "hinted": run.hinted_at is not None,
        "moves": game.moves,
        "cards_home": game.position.cards_home,
        "seen": engine.seen_cards(game),
        "actions": actions,
        "times_ms": [entry.elapsed_ms for entry in entries],
    }
