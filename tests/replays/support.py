"""A daily in the test's own process, with a deck that is known."""

from datetime import timedelta

from django.test import Client

from game import days, engine, modes
from game.models import DailyDeal
from game.players.cookie import COOKIE_NAME, browser_of, new_token
from game.runs import starting
from tests.races.stage import DEAL, SOLUTION, Clock, play


def open_day(monkeypatch, settings):
    """Gives the clock, which stands at noon."""
    settings.CANFIELD_LIMITS = False
    clock = Clock(monkeypatch)
    clock.wall = (days.ends_at(days.today()) - timedelta(hours=12)).timestamp()
    DailyDeal.objects.create(day=days.today(), deck=engine.format_deck(engine.numbered_deck(DEAL)))
    return clock


def browser(visitor=None):
    client = Client()
    if visitor:
        client.cookies[COOKIE_NAME] = token = new_token()
        visitor.player.devices.create(browser=browser_of(token))
    return client


def open_deal(visitor, deal):
    mode, key = modes.find(deal)
    return starting.open_deal(mode, visitor, key)


def daily_run(visitor, actions=SOLUTION):
    return play(open_deal(visitor, days.today().isoformat()), actions)


def close_the_day(time):
    time.run(12.5 * 3600)
