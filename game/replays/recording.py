"""A run as a replay needs it."""

from typing import Any

from game import engine, modes
from game.models import Run
from game.runs import journal


def recording_of(run: Run) -> dict[str, Any]:
    """Holds only the cards that the run turned up, so a player's own replay gives nothing away."""
    mode = modes.of(run)
    until_ms = mode.counted_until_ms(run)
    entries = [entry for entry in journal.entries_of(run) if until_ms is None or entry.elapsed_ms <= until_ms]
    return {
        "run": run.key,
        "kind": run.kind,
        "deal": mode.public_name(run.deal),
        "rules": run.rules,
        "name": run.player.name,
        "hinted": run.hinted_at is not None,
        "page_timed": run.page_timed,
    } | describe_play(engine.parse_deck(run.deck), entries, engine.RULES[run.rules])


def describe_play(
    deck: engine.Deck, entries: list[journal.TimedAction], rules: engine.Rules = engine.CLASSIC
) -> dict[str, Any]:
    actions = [entry.action for entry in entries]
    game = engine.replay(deck, actions, rules)
    return {
        "won": game.position.won,
        "moves": game.moves,
        "cards_home": game.position.cards_home,
        "seen": engine.seen_cards(game),
        "actions": actions,
        "times_ms": [entry.elapsed_ms for entry in entries],
    }
