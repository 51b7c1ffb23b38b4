"""A race from its countdown to its result. Callers hold the room's lock."""

from django.db.models import F

from game.races import limits
from game.races.models import Race, Racer, Seat
from game.races.ranking import Progress, placings
from game.races.state import RaceState, RoomState

RESULT_FIELDS = ["place", "points", "time_ms", "cards_home", "reserve_left", "run"]


def begin(state: RoomState) -> None:
    room = state.room
    race = Race(
        number=room.race.number + 1 if room.race else 1,
        deck=room.next_deck,
        solution=room.next_solution,
        time_limit_ms=room.time_limit_minutes * 60_000,
    )
    race.set_clock(-limits.COUNTDOWN_MS)
    race.save()
    Racer.objects.bulk_create(Racer(race=race, player_id=seat.player_id) for seat in state.ready)
    room.seats.update(ready=False)
    room.race, room.start_asked, room.active_at = race, False, state.now
    room.next_deck, room.next_solution = "", ""
    room.save()


def catch_up(state: RaceState) -> None:
    """Moves a clock that has fallen behind up to the racers' last move, so that a restart wins no time."""
    if state.clock_is_behind:
        state.race.set_clock(state.least_clock_ms)
        state.race.save(update_fields=["starts_at", "start_boot", "start_uptime_ms"])


def end(state: RaceState) -> None:
    race = state.race
    race.lasted_ms = max(0, min(max(race.clock_ms, state.least_clock_ms), race.time_limit_ms))
    race.save(update_fields=["lasted_ms"])
    _store_results(state)


def count_late_win(state: RaceState, player_id: int, win: Progress) -> None:
    """For a win that was made before the end but stored after it, as happens when the database is slow."""
    counted = state.progress.get(player_id)
    if counted and win.merit < counted.merit and win.elapsed_ms <= (state.race.lasted_ms or 0):
        state.progress[player_id] = win
        _store_results(state)


def _store_results(state: RaceState) -> None:
    placed = placings(state.progress)
    for racer in state.racers:
        progress, (place, points) = state.progress[racer.player_id], placed[racer.player_id]
        if gained := points - racer.points:
            Seat.objects.filter(room__race=state.race, player=racer.player_id).update(score=F("score") + gained)
        racer.place, racer.points, racer.run_id = place, points, progress.run_id
        racer.time_ms, racer.cards_home = progress.time_ms, progress.cards_home
        racer.reserve_left = progress.reserve_left
    Racer.objects.bulk_update(state.racers, RESULT_FIELDS)
