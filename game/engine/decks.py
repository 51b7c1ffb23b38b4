"""Decks: the 52 cards in the order in which they are dealt."""

import hashlib
import secrets
from typing import TypeAlias

from game.engine.cards import PACK, Pile

Deck: TypeAlias = Pile

LAST_DEAL_NUMBER = 999_999_999

_SHARED_CARDS = {card: card for card in PACK}


def numbered_deck(number: int) -> Deck:
    """People share deal numbers, so this order must never change."""
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise ValueError(f"deal numbers run from 1 to {LAST_DEAL_NUMBER}, not {number}")
    return tuple(sorted(PACK, key=lambda card: hashlib.sha256(f"canfield:{number}:{card}".encode()).digest()))


def secret_deck() -> Deck:
    """A shuffle from the operating system's randomness, which nothing in the source predicts."""
    return tuple(secrets.SystemRandom().sample(PACK, len(PACK)))


def parse_deck(text: str) -> Deck:
    """Reads the 52 cards separated by spaces, as `format_deck` writes them."""
    cards = text.split()
    if sorted(cards) != sorted(PACK):
        raise ValueError("a deck holds each of the 52 cards once")
    # Reusing the pack's strings saves 2.7 KB for each game in memory.
    return tuple(_SHARED_CARDS[card] for card in cards)


def format_deck(deck: Deck) -> str:
    return " ".join(deck)
