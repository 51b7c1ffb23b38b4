"""Rooms and races as they are stored, read in a fixed number of queries however many there are."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from game import clock
from game.models import Run
from game.races import limits
from game.races.models import Race, Racer, Room, Seat
from game.races.ranking import Progress, counting_run


@dataclass
class RaceState:
    race: Race
    # Banned players are left out.
    racers: list[Racer]
    # By player.
    progress: dict[int, Progress]

    @property
    def playing(self) -> list[Racer]:
        return [racer for racer in self.racers if not (racer.gave_up or self.progress[racer.player_id].won)]

    @property
    def least_clock_ms(self) -> int:
        """What the clock is known to have reached, whatever the system's time says."""
        started = (progress.elapsed_ms for progress in self.progress.values() if progress.run_id)
        return max(started, default=-limits.COUNTDOWN_MS)

    @property
    def clock_is_behind(self) -> bool:
        """Happens when the system clock is set back on a machine, or a boot, that did not start the race."""
        return not self.race.has_ended and self.race.clock_ms < self.least_clock_ms

    @property
    def should_end(self) -> bool:
        time_is_up = self.race.clock_ms > self.race.time_limit_ms + limits.SETTLING_MS
        return not self.race.has_ended and (time_is_up or not self.playing)


@dataclass
class RoomState:
    room: Room
    seats: list[Seat]
    latest: RaceState | None
    now: datetime

    def seat_of(self, player_id: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.player_id == player_id), None)

    @property
    def running(self) -> RaceState | None:
        return self.latest if self.latest and not self.latest.race.has_ended else None

    @property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_present(self.now)]

    @property
    def ready(self) -> list[Seat]:
        return [seat for seat in self.present if seat.ready]

    @property
    def host_id(self) -> int | None:
        return next((seat.player_id for seat in self.present), None)

    @property
    def wants_to_start(self) -> bool:
        ready = len(self.ready)
        agreed = ready == len(self.present) or self.room.start_asked
        return not self.running and ready >= limits.FEWEST_RACERS and agreed

    @property
    def needs_deck(self) -> bool:
        return not self.room.next_deck and len(self.present) >= limits.FEWEST_RACERS

    @property
    def is_deserted(self) -> bool:
        """Whether all whom the running race still waits for are long gone."""
        if not self.running:
            return False
        seats = (self.seat_of(racer.player_id) for racer in self.running.playing)
        return all(not seat or seat.is_long_gone(self.now) for seat in seats)

    @property
    def is_due(self) -> bool:
        """Whether `rooms.advance` has something to do."""
        if self.running:
            return self.running.should_end or self.running.clock_is_behind
        return self.wants_to_start and bool(self.room.next_deck)


def read_races(races: Collection[Race]) -> dict[int, RaceState]:
    states = {race.pk: RaceState(race, [], {}) for race in races}
    runs = _runs_by_racer([race.deal for race in races if not race.has_ended])
    for racer in Racer.objects.filter(race__in=states, player__banned=False).select_related("player", "run"):
        state = states[racer.race_id]
        state.racers.append(racer)
        if state.race.has_ended:
            won = racer.time_ms is not None
            progress = Progress(racer.run_id, won, racer.time_ms or 0, racer.cards_home, racer.reserve_left)
        else:
            progress = counting_run(runs[state.race.deal, racer.player_id])
        state.progress[racer.player_id] = progress
    return states


def read_race(race: Race) -> RaceState:
    return read_races([race])[race.pk]


def read_rooms(query: QuerySet[Room]) -> list[RoomState]:
    rooms = list(query.select_related("race"))
    races = read_races([room.race for room in rooms if room.race])
    seats: dict[int, list[Seat]] = defaultdict(list)
    for seat in Seat.objects.filter(room__in=rooms, player__banned=False).select_related("player").order_by("id"):
        seats[seat.room_id].append(seat)
    now = clock.now()
    return [RoomState(room, seats[room.pk], races.get(room.race_id or 0), now) for room in rooms]


def _runs_by_racer(deals: list[str]) -> dict[tuple[str, int], list[Progress]]:
    runs: dict[tuple[str, int], list[Progress]] = defaultdict(list)
    rows = Run.objects.filter(deal__in=deals).order_by("id")
    columns = ("deal", "player_id", "id", "won_at", "elapsed_ms", "cards_home", "reserve_left")
    for deal, player_id, run_id, won_at, elapsed_ms, cards_home, reserve_left in rows.values_list(*columns):
        runs[deal, player_id].append(Progress(run_id, won_at is not None, elapsed_ms, cards_home, reserve_left))
    return runs
