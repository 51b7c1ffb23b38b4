"""What people do in a room. Each function runs inside a transaction, and can safely run twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from game import clock
from game.contests.outages import before_deciding
from game.contests.racing import change_runs, hold_still
from game.models import Player, Run
from game.players.visitor import Visitor
from game.races import lifecycle, limits
from game.races.codes import new_code
from game.races.models import CLOCK_SKEW, Race, RaceEnding, Racer, Room, Seat
from game.races.state import RoomState, read_rooms
from game.realtime import bus
from game.refusals import BadRequest, Illegal, NotFound

TOPIC = "rooms"

NO_SUCH_ROOM = _("There is no room with that code. It may have expired.")
TOO_MANY_ROOMS = _("You have made a great many rooms. Try again in an hour.")
TOO_MANY_CODES = _("Too many wrong codes were tried from your network. Try again in an hour.")


def create(visitor: Visitor, minutes: int) -> Room:
    """Makes its own transaction, after the rates, which may wait for Redis."""
    _check_time_limit(minutes)
    player = _unless_banned(visitor.ensure_player())
    limits.NEW_ROOMS_PER_PLAYER.spend(player.pk, TOO_MANY_ROOMS)
    limits.NEW_ROOMS_PER_ADDRESS.spend(visitor.address, TOO_MANY_ROOMS)
    created = False
    with transaction.atomic():
        while not created:
            room, created = Room.objects.get_or_create(code=new_code(), defaults={"time_limit_minutes": minutes})
        Seat.objects.create(room=room, player=player, present_until=clock.now() + limits.PRESENCE)
    return room


def find(code: str, visitor: Visitor) -> Room:
    """Past the limit on wrong codes a right one is refused alike, unless the visitor has been in that room."""
    room, player = Room.objects.filter(code=code).first(), visitor.player
    if room is None:
        limits.UNKNOWN_CODES_PER_ADDRESS.spend(visitor.address, TOO_MANY_CODES)
        raise NotFound(NO_SUCH_ROOM)
    if not (player and room.seats.filter(player=player).exists()):
        limits.UNKNOWN_CODES_PER_ADDRESS.check(visitor.address, TOO_MANY_CODES)
    return room


def join(room_id: int, visitor: Visitor) -> None:
    """Raises Illegal for someone who can only watch."""
    player = _unless_banned(visitor.stored_player())
    with _changing(room_id) as state:
        present_until = state.now + limits.PRESENCE
        if seat := state.seat_of(player.pk):
            seat.ready, seat.present_until = seat.ready and seat.is_expected(state.now), present_until
            seat.save(update_fields=["ready", "present_until"])
            return
        if len(state.seats) >= limits.SEATS:
            _free_a_seat(state)
        # A new row, so that a host who left does not take the room back.
        earlier = Seat.objects.filter(room=state.room, player=player)
        score = earlier.values_list("score", flat=True).first() or 0
        earlier.delete()
        Seat.objects.create(room=state.room, player=player, score=score, present_until=present_until)


def has_seat(room_id: int, player: Player) -> bool:
    return not player.banned and Seat.objects.filter(room=room_id, player=player, left=False).exists()


def has_room_for(room_id: int, player: Player) -> bool:
    """Whether `join` may give the player a seat. It takes no lock, so that watchers need none."""
    if player.banned:
        return False
    seats = Seat.objects.filter(room=room_id, left=False, player__banned=False)
    running = Racer.objects.filter(race__room=room_id, race__lasted_ms=None)
    now = clock.now()
    holds = Q(present_until__range=(now, now + limits.PRESENCE + CLOCK_SKEW)) | Q(player__in=running.values("player"))
    return seats.filter(holds).exclude(player=player).count() < limits.SEATS


def come_back(returns: list[tuple[int, int]]) -> list[bool]:
    """Each is a room and a player. For each, whether their seat was still there. A crowd shares these queries."""
    kept: set[tuple[int, int]] = set()
    now = clock.now()
    rooms = Room.objects.filter(pk__in={room_id for room_id, _player_id in returns}).order_by("pk")
    for room_id in rooms.select_for_update(no_key=True).values_list("pk", flat=True):
        player_ids = [player_id for its_room, player_id in returns if its_room == room_id]
        seats = Seat.objects.filter(room=room_id, player__in=player_ids, left=False)
        kept |= {(room_id, seat.player_id) for seat in seats}
        if overdue := [seat.pk for seat in seats if not seat.is_expected(now)]:
            seats.filter(pk__in=overdue).update(ready=False)
        seats.update(present_until=now + limits.PRESENCE)
        announce(room_id)
    return [pair in kept for pair in returns]


def leave(room_id: int, player: Player) -> None:
    _hold_still(room_id, player)
    with _changing(room_id) as state:
        _give_up(state, player.pk)
        if seat := state.seat_of(player.pk):
            _vacate(state, seat)


def set_ready(room_id: int, player: Player, ready: bool) -> None:
    with _changing(room_id) as state:
        seat = _seat(state, player)
        if state.running and any(racer.player_id == seat.player_id for racer in state.running.playing):
            raise Illegal(_("The race has already begun."))
        seat.ready = ready
        seat.save(update_fields=["ready"])


def set_time_limit(room_id: int, player: Player, minutes: int) -> None:
    _check_time_limit(minutes)
    with _changing(room_id) as state:
        _check_host(state, player)
        state.room.time_limit_minutes = minutes


def start(room_id: int, player: Player) -> None:
    """Begins with those who are ready, as soon as there is a deck."""
    with _changing(room_id) as state:
        _check_host(state, player)
        if state.running:
            return
        if len(state.ready) < limits.FEWEST_RACERS:
            raise Illegal(_("A race needs at least two players who are ready."))
        state.room.start_asked = True


def give_up(room_id: int, player: Player) -> None:
    _hold_still(room_id, player)
    with _changing(room_id) as state:
        _give_up(state, _seat(state, player).player_id)


def end_deserted_race(room_id: int, player: Player) -> None:
    with _changing(room_id) as state:
        _seat(state, player)
        if state.running and not state.is_deserted:
            raise Illegal(_("Somebody is still playing."))
        if state.running:
            lifecycle.end(state, state.running, RaceEnding.DESERTED)


def lock(room_id: int) -> RoomState:
    # Locked by itself, since a row that is joined to it would be read as it was before the wait.
    rooms = Room.objects.filter(pk=room_id)
    if not rooms.select_for_update(no_key=True).values_list("pk"):
        raise NotFound(NO_SUCH_ROOM)
    return read_rooms(rooms)[0]


def advance(room_id: int) -> None:
    """Does what the stored state and the clock call for. Any process may, and none needs a timer to survive."""
    state = lock(room_id)
    if state.running and state.running.due_ending:
        before_deciding.send(Race)  # An outage that comes to light may move the time limit.
        state = lock(room_id)
    if state.running:
        lifecycle.catch_up(state.running)
        if ending := state.running.due_ending:
            lifecycle.end(state, state.running, ending)
    if state.can_start:
        lifecycle.begin(state)
    elif state.room.start_asked and not state.wants_to_start:
        Room.objects.filter(pk=room_id).update(start_asked=False)
    announce(room_id)


def store_deck(room_id: int, deck: str, solution: str) -> None:
    if Room.objects.filter(pk=room_id, next_deck="").update(next_deck=deck, next_solution=solution):
        advance(room_id)


def announce(*room_ids: int) -> None:
    bus.publish_on_commit(TOPIC, {"rooms": list(room_ids)})


@contextmanager
def _changing(room_id: int) -> Iterator[RoomState]:
    state = lock(room_id)
    yield state
    state.room.active_at = state.now
    state.room.save(update_fields=["active_at", "start_asked", "time_limit_minutes"])
    advance(room_id)


def _check_time_limit(minutes: int) -> None:
    if minutes not in limits.TIME_LIMITS_MINUTES:
        raise BadRequest(_("A race lasts at most 5, 10, 15 or 30 minutes."))


def _unless_banned(player: Player) -> Player:
    if player.banned:
        raise Illegal(_("You are banned from races, but you can watch."))
    return player


def _seat(state: RoomState, player: Player) -> Seat:
    if seat := state.seat_of(player.pk):
        return seat
    raise Illegal(_("Join the room first."))


def _check_host(state: RoomState, player: Player) -> None:
    if _seat(state, player).player_id != state.host_id:
        raise Illegal(_("Only the host can do that."))


def _hold_still(room_id: int, player: Player) -> None:
    hold_still(Race.objects.filter(room=room_id, lasted_ms=None).values("deal"), player.pk)


def _give_up(state: RoomState, player_id: int) -> None:
    if state.running and any(racer.player_id == player_id for racer in state.running.playing):
        Racer.objects.filter(race=state.running.race, player=player_id).update(gave_up=True)
        change_runs(Run.objects.filter(deal=state.running.race.deal, player=player_id))


def _vacate(state: RoomState, seat: Seat) -> None:
    """The row stays while it has a score to keep, or may yet get one."""
    if seat.score or state.room.races.filter(racers__player=seat.player_id).exists():
        Seat.objects.filter(pk=seat.pk).update(left=True, ready=False)
    else:
        seat.delete()


def _free_a_seat(state: RoomState) -> None:
    racing = state.running.results if state.running else {}
    away = [seat for seat in state.seats if not seat.is_present(state.now) and seat.player_id not in racing]
    if not away:
        raise Illegal(_("This room is full, but you can watch."))
    _vacate(state, min(away, key=lambda seat: seat.present_until))
