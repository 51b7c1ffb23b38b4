"""What people do in a room. Each function runs inside a transaction, and can safely run twice."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from game import clock
from game.models import Player, Run
from game.players.visitor import Visitor
from game.races import lifecycle, limits
from game.races.codes import new_code
from game.races.models import Racer, Room, Seat
from game.races.ranking import Progress
from game.races.state import RoomState, read_rooms
from game.realtime import bus
from game.refusals import BadRequest, Illegal, NotFound

TOPIC = "rooms"

NO_SUCH_ROOM = _("There is no room with that code. It may have expired.")
TOO_MANY_ROOMS = _("You have made a great many rooms. Try again in an hour.")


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


def find(code: str, address: str) -> Room:
    if room := Room.objects.filter(code=code).first():
        return room
    limits.UNKNOWN_CODES_PER_ADDRESS.spend(address)
    raise NotFound(NO_SUCH_ROOM)


def join(room_id: int, visitor: Visitor) -> None:
    """Raises Illegal for someone who can only watch."""
    player = _unless_banned(visitor.stored_player())
    with _changing(room_id) as state:
        seat = state.seat_of(player.pk)
        if not seat and len(state.seats) >= limits.SEATS:
            _free_a_seat(state)
        still_ready = bool(seat and seat.ready and not seat.is_long_gone(state.now))
        present = {"present_until": state.now + limits.PRESENCE, "ready": still_ready}
        Seat.objects.update_or_create(room=state.room, player=player, defaults=present)


def leave(room_id: int, player: Player) -> None:
    with _changing(room_id) as state:
        _give_up(state, player.pk)
        Seat.objects.filter(room=state.room, player=player).delete()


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
    with _changing(room_id) as state:
        _give_up(state, _seat(state, player).player_id)


def end_deserted_race(room_id: int, player: Player) -> None:
    with _changing(room_id) as state:
        _seat(state, player)
        if state.running and not state.is_deserted:
            raise Illegal(_("Somebody is still playing."))
        if state.running:
            lifecycle.end(state.running)


def count_win(run: Run) -> None:
    for room_id in Room.objects.filter(race__deal=run.deal).values_list("pk", flat=True):
        latest = lock(room_id).latest
        if latest and latest.race.deal == run.deal and latest.race.has_ended:
            lifecycle.count_late_win(latest, run.player_id, Progress(run.pk, True, run.elapsed_ms, run.cards_home, 0))
        advance(room_id)


def lock(room_id: int) -> RoomState:
    # Locked by itself, since a row that is joined to it would be read as it was before the wait.
    rooms = Room.objects.filter(pk=room_id)
    if not rooms.select_for_update(no_key=True).values_list("pk"):
        raise NotFound(NO_SUCH_ROOM)
    return read_rooms(rooms)[0]


def advance(room_id: int) -> None:
    """Does what the stored state and the clock call for. Any process may, and none needs a timer to survive."""
    state = lock(room_id)
    if state.running:
        lifecycle.catch_up(state.running)
        if state.running.should_end:
            lifecycle.end(state.running)
    if state.wants_to_start and state.room.next_deck:
        lifecycle.begin(state)
    elif state.room.start_asked and not state.wants_to_start:
        Room.objects.filter(pk=room_id).update(start_asked=False)
    announce(room_id)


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


def _give_up(state: RoomState, player_id: int) -> None:
    if state.running and any(racer.player_id == player_id for racer in state.running.playing):
        Racer.objects.filter(race=state.running.race, player=player_id).update(gave_up=True)


def _free_a_seat(state: RoomState) -> None:
    racing = state.running.progress if state.running else {}
    away = [seat for seat in state.seats if not seat.is_present(state.now) and seat.player_id not in racing]
    if not away:
        raise Illegal(_("This room is full, but you can watch."))
    min(away, key=lambda seat: seat.present_until).delete()
