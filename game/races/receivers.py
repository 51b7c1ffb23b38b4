"""Counts a win in the transaction that stores it."""

from typing import Any

from django.dispatch import receiver

from game import deals
from game.models import Run
from game.races import course, rooms
from game.races.models import Room
from game.races.ranking import Progress
from game.runs.signals import run_won


@receiver(run_won)
def _count_win(run: Run, **_: Any) -> None:
    if not deals.is_race(run.deal):
        return
    room_id = Room.objects.filter(race__deal=run.deal).values_list("pk", flat=True).first()
    if room_id is None:
        return
    latest = rooms.lock(room_id).latest
    if latest and latest.race.deal == run.deal and latest.race.has_ended:
        course.count_late_win(latest, run.player_id, Progress(run.pk, True, run.elapsed_ms, run.cards_home, 0))
    rooms.advance(room_id)
