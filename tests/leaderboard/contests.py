"""Ended duels and races, made straight in the database."""

from game import clock
from game.duels.limits import RECORDING_LIFE
from game.duels.models import Duel, Duelist, DuelOutcome, Rating
from game.races.models import Race, Racer
from tests.leaderboard.world import DECK, start

OPPOSITE = {"won": "lost", "lost": "won", "drawn": "drawn"}


def started_clock():
    return {"starts_at": clock.now(), "start_boot": "boot", "start_uptime_ms": 0}


def duel(player, result, opponent=None, *, after=None, change=None):
    """Without an opponent it was against a bot, and waits as a recording. Gives the player's part."""
    waits_until = None if opponent else clock.now() + RECORDING_LIFE
    met_at = clock.now() if opponent else None
    made = Duel.objects.create(deck=DECK, settled=bool(opponent), met_at=met_at, waits_until=waits_until)
    against = "live" if opponent else "bot"
    rated = {"rating_after": after, "rating_change": change} if after else {"unrated": "friend" if opponent else "bot"}

    def take_part(one, result, other):
        run = start(one, deal=made.deal)
        part = Duelist.objects.create(duel=made, player=one, against=against, lasted_ms=1, run=run, **started_clock())
        fields = {"against": against, "opponent": other, "result": result, "ending": "cards"}
        DuelOutcome.objects.create(duelist=part, player=one, **fields, **rated)
        return part

    if opponent:
        take_part(opponent, OPPOSITE[result], player)
    return take_part(player, result, opponent)


def race(*in_order, ended=True):
    made = Race.objects.create(number=1, deck=DECK, time_limit_ms=1, lasted_ms=1 if ended else None, **started_clock())
    return [
        Racer.objects.create(
            race=made, player=player, place=place if ended else None, run=start(player, deal=made.deal)
        )
        for place, player in enumerate(in_order, 1)
    ]


def rate(player, mu, sigma=100, duels=12):
    Rating.objects.create(player=player, mu=mu, sigma=sigma, duels=duels)
    return player
