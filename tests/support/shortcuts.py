"""Costly work that a forked server may skip, since few tests are about it. Those ask for `serve(shortcuts=…)`."""

import itertools

from django.contrib.auth.hashers import PBKDF2PasswordHasher

from game import engine
from game.dailies import making
from tests.support.seed import SHORT_WINS
from tests.support.vectors import WINS


def quick_passwords():
    PBKDF2PasswordHasher.iterations = 1


def no_days_ahead():
    """On a day that has none stored, a server would search for a fortnight of deals throughout the test."""
    making.DAYS_AHEAD = 0


def known_decks():
    """For races and cups."""
    deals = itertools.cycle(SHORT_WINS)

    async def next_deck(_dealer):
        deal = next(deals)
        return engine.numbered_deck(deal), WINS[deal]

    making.Dealer.fresh_deck = next_deck
