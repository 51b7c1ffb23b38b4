"""Rows as duels leave them, for the tests of news."""

from datetime import timedelta

from game import clock
from game.duels.models import Duel, Duelist, DuelOutcome


def took_part(player, lasted_ms=1000, against="", **of_duel):
    duelist = Duelist(duel=Duel.objects.create(**of_duel), player=player, against=against, lasted_ms=lasted_ms)
    duelist.set_clock(1000)
    duelist.save()
    return duelist


def decided(player, opponent, result="lost", against="recorded", is_news=True, **of_duel):
    duelist = took_part(player, **of_duel)
    fields = {"against": against, "opponent": opponent, "result": result, "ending": "cards", "is_news": is_news}
    return DuelOutcome.objects.create(duelist=duelist, player=player, **fields)


def rematch(challenger, invited, waits=timedelta(days=1)):
    return took_part(challenger, is_challenge=True, invited=invited, waits_until=clock.now() + waits).duel
