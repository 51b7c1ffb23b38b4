"""Fills an installation with dailies from the reference games, so that test servers need not search for any."""

from datetime import timedelta

from game import days, engine
from game.models import DailyDeal
from game.queries.schema import migrate
from tests.support.vectors import WINS

SHORT_WINS = sorted(WINS, key=lambda deal: len(WINS[deal]))[:13]


def seed_dailies():
    migrate()
    for index, ahead in enumerate(range(-3, 18)):
        deal = SHORT_WINS[index % len(SHORT_WINS)]
        made = {"deck": engine.format_deck(engine.numbered_deck(deal)), "solution": " ".join(WINS[deal])}
        graded = {"grade": 3, "win_rate": 0.25}
        DailyDeal.objects.get_or_create(day=days.today() + timedelta(days=ahead), defaults=made | graded)
