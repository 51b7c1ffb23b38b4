"""What everyone may know about a day's deal, even before it closes: its grade and the times to beat."""

import math
from collections.abc import Collection
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import pgettext_lazy

from game.models import DailyDeal
from game.queries.dailies import deal_of, deals_between

SECONDS_PER_USUAL_ACTION = {"gold": 1.5, "silver": 2.25}
# For the days that were played before deals had a usual win.
SECONDS_PER_SOLUTION_ACTION = {"gold": 1.0, "silver": 1.75}
# Bronze is for solving. Programs compare with a number, so it gets the whole day.
BRONZE_MS = 24 * 3600 * 1000
ROUNDED_TO_SECONDS = 5
# A player's page asks for the targets of hundreds of days.
DAYS_REMEMBERED = 1024
GRADE_NAMES = {
    1: pgettext_lazy("grade", "Very easy"),
    2: pgettext_lazy("grade", "Easy"),
    3: pgettext_lazy("grade", "Fairly easy"),
    4: pgettext_lazy("grade", "Medium"),
    5: pgettext_lazy("grade", "Fairly hard"),
    6: pgettext_lazy("grade", "Hard"),
    7: pgettext_lazy("grade", "Very hard"),
}


class Challenge(NamedTuple):
    grade: int
    grade_name: str
    targets_ms: dict[str, int]  # gold first

    def medal_for(self, time_ms: int) -> str:
        return medal_by(self.targets_ms, time_ms)


def challenge_of(day: date) -> Challenge | None:
    """None for a day that has no deal yet."""
    return next((_challenge(deal) for deal in deal_of(day) if deal.grade in GRADE_NAMES), None)


def challenges_of(days: Collection[date]) -> dict[date, Challenge]:
    deals = deals_between(min(days), max(days)) if days else []
    return {deal.day: _challenge(deal) for deal in deals if deal.day in days and deal.grade in GRADE_NAMES}


def _challenge(deal: DailyDeal) -> Challenge:
    return Challenge(deal.grade, str(GRADE_NAMES[deal.grade]), targets_of(deal.usual_actions, deal.solution))


@lru_cache(DAYS_REMEMBERED)
def targets_of(usual_actions: int | None, solution: str) -> dict[str, int]:
    actions = usual_actions or len(solution.split())
    paces = SECONDS_PER_USUAL_ACTION if usual_actions else SECONDS_PER_SOLUTION_ACTION
    targets_ms = {
        medal: math.ceil(actions * seconds / ROUNDED_TO_SECONDS) * ROUNDED_TO_SECONDS * 1000
        for medal, seconds in paces.items()
    }
    return targets_ms | {"bronze": BRONZE_MS}


def medal_by(targets_ms: dict[str, int], time_ms: int) -> str:
    return next((medal for medal, ms in targets_ms.items() if time_ms <= ms), "bronze")
