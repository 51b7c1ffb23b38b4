"""A simulated club with a long history. Django must be set up first, on a site without players and in UTC.

Playing a year would take most of an hour for 500 players. So one week is played and then repeated row by row, and only
the last days are played anew.
"""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.db.models import DateField, Model

from canfield_site.demo.club import SimulatedClub, found, play
from game import days
from game.models import DailyDeal, JournalPage, Run
from game.models.run import new_run_key
from game.queries.bulk import insert_rows
from game.queries.schema import reset_sequences
from leaderboard.models import Entry, PlayedDay, Result, Tally
from leaderboard.ranking import tally

WEEK = timedelta(weeks=1)
# All that playing stores, each after what it points at.
PLAYED: list[Any] = [Run, JournalPage, Result, Entry, PlayedDay, Tally]


@transaction.atomic
def club_with_history(size: int, weeks: int = 52, seed: int = 1) -> SimulatedClub:
    """The closed periods and stored figures are left to the server's jobs."""
    yesterday = days.today() - timedelta(days=1)
    first_day = yesterday - weeks * WEEK
    club = found(size, first_day)
    play(club, first_day, first_day + WEEK - timedelta(days=1), seed)
    while Tally.objects.filter(folded=False).exists():
        tally.fold()
    rows = {model: list(model.objects.order_by("pk").values()) for model in PLAYED}
    last_ids = {model: found_rows[-1]["id"] for model, found_rows in rows.items() if found_rows}
    deals = list(DailyDeal.objects.filter(day__lt=first_day + WEEK).values())
    for week in range(1, weeks):
        DailyDeal.objects.bulk_create(DailyDeal(**row) for row in _later(DailyDeal, deals, week, last_ids))
        for model in last_ids:
            later = _later(model, rows[model], week, last_ids)
            insert_rows(model, list(rows[model][0]), (list(row.values()) for row in later))
    reset_sequences(PLAYED)
    play(club, yesterday, days.today(), seed + 1)
    return club


def _later(model: type[Model], rows: list[Any], weeks: int, last_ids: dict[Any, int]) -> Iterator[dict[str, Any]]:
    fields, later = model._meta.concrete_fields, weeks * WEEK
    steps: dict[str, Any] = {field.attname: later for field in fields if isinstance(field, DateField)}
    for field in fields:
        if last_id := last_ids.get(model if field.primary_key else field.related_model):
            steps[field.attname] = weeks * last_id
    for row in rows:
        values = row | {name: row[name] + step for name, step in steps.items() if row[name]}
        if model is Run:
            values |= {"key": new_run_key(), "deal": str(date.fromisoformat(row["deal"]) + later)}
        yield values
