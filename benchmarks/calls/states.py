"""What some calls need before the site carries them out, such as an open challenge or a contest that is under way."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from canfield_site import wiring
from game import clock
from game.cups import entering, making
from game.cups import lifecycle as cups
from game.cups.models import Cup
from game.duels import asking
from game.duels.models import Duel
from game.duels.timelines import Timeline
from game.models import Player
from game.races import rooms
from game.races.models import Race, Room
from game.runs import journal
from leaderboard.groups import membership
from leaderboard.groups.claims import rules
from leaderboard.models import Applicant, Claim, Group
from tests.leaderboard import contests, world
from tests.support.vectors import WINS

CUP_ENTRANTS, RACERS = 40, 8
SOLUTION = " ".join(WINS[13])
# By the route's parameters, and by the form's fields.
Values = dict[str, Any]


def others(player: Player, count: int) -> list[Player]:
    return list(Player.objects.filter(user=None).exclude(pk=player.pk).order_by("pk")[:count])


def _note_that_the_server_is_up() -> None:
    """No job writes heartbeats here, and without one a contest would begin with an outage."""
    wiring.outages._was_well(clock.uptime_ms(), {})


@transaction.atomic
def cup_under_way(player: Player, days: int = 0) -> Cup:
    _note_that_the_server_is_up()
    entrants = [player, *others(player, CUP_ENTRANTS - 1)]
    terms = {"round_count": 2, "minutes": 5, "zone": "UTC", "days": days}
    cup = making.make(world.visitor_of(player), Cup(name="Cup", starts_at=clock.now() + timedelta(hours=1), **terms))
    for entrant in entrants:
        entering.enter(cup.pk, entrant)
    cup.rounds.update(deck=world.DECK, solution=SOLUTION)
    Cup.objects.filter(pk=cup.pk).update(starts_at=clock.now() - timedelta(seconds=1))
    return cups.advance(cup.pk)


@transaction.atomic
def ready_rivals(room_id: int, player: Player) -> None:
    for rival in others(player, RACERS - 1):
        rooms.join(room_id, world.visitor_of(rival))
        rooms.set_ready(room_id, rival, True)


@transaction.atomic
def begin_race(room_id: int) -> None:
    """Those in the room are ready. It deals, and skips the countdown."""
    _note_that_the_server_is_up()
    Room.objects.filter(pk=room_id).update(next_deck=world.DECK, next_solution=SOLUTION)
    rooms.advance(room_id)
    race = Race.objects.get(played_in=room_id)
    race.set_clock(1)
    race.save()


@transaction.atomic
def open_challenge(challenger: Player, invited: Player) -> str:
    duel = contests.duel(challenger, "lost").duel
    duel.duelists.get().outcomes.all().delete()
    duel.duelists.update(against="", trace=Timeline().trace)
    Duel.objects.filter(pk=duel.pk).update(is_challenge=True, invited=invited)
    return str(duel.deal)


def _race_under_way(player: Player) -> Values:
    room = rooms.create(world.visitor_of(player), 10)
    ready_rivals(room.pk, player)
    rooms.set_ready(room.pk, player, True)
    begin_race(room.pk)
    return {"code": room.code}


def _duel_under_way(player: Player) -> Values:
    asking.accept(player.pk, deal := open_challenge(others(player, 1)[0], player))
    return {"deal": deal}


def _duel_with_a_bot(player: Player) -> Values:
    duel, moves = contests.duel(player, "lost").duel, (journal.encode_entry(action, 900) for action in WINS[13])
    Duel.objects.filter(pk=duel.pk).update(bot_rating=1200, bot_journal=b"".join(moves))
    return {"deal": duel.deal}


def _cup_with_a_next(player: Player) -> Values:
    first, second = cup_under_way(player), cup_under_way(player)
    Cup.objects.filter(pk=second.pk).update(follows=first)
    return {"cup_key": first.key}


def _claim(player: Player) -> Values:
    [member], club = others(player, 1), Group.objects.get(is_club=True)
    rules.ask(world.visitor_of(world.guest()), club, member, member.name, "Phone")
    return {"id": Claim.objects.get().pk}


def _personal_link(player: Player) -> Values:
    [member] = others(player, 1)
    rules.make_link(player.memberships.get(group__is_club=True), member, member.name)
    return {"secret": Claim.objects.get().secret}


def _applicant(_player: Player) -> Values:
    return {"player_id": Applicant.objects.create(player=world.guest(), name="Late").pk, "decision": "approve"}


def _own_group(player: Player) -> Values:
    [member], group = others(player, 1), membership.create(player, "Family")
    membership.join(member, group)
    return {"key": group.key, "player_id": member.pk, "role": "organiser"}


def _no_operator(_player: Player) -> Values:
    User.objects.update(is_superuser=False)
    return {}


class State(NamedTuple):
    method: str
    route: str
    # It is given the veteran.
    make: Callable[[Player], Values]
    note: str = ""
    who: str = "veteran"


def _cup(player: Player) -> Values:
    return {"cup_key": cup_under_way(player).key}


STATES = [
    State("GET", "/setup/%(secret)s/", _no_operator, who="newcomer"),
    State("POST", "/api/replay/%(run_key)s/share/", lambda one: {"run_key": world.win(one, 60_000, deal="13").key}),
    State("GET", "/cups/%(cup_key)s/next/", _cup_with_a_next),
    State("POST", "/api/cups/%(cup_key)s/sit/", lambda one: {"cup_key": cup_under_way(one, days=2).key}),
    State("GET", "/duels/%(deal)s/bot/", _duel_with_a_bot),
    State("POST", "/duels/%(deal)s/withdraw/", lambda one: {"deal": open_challenge(one, others(one, 1)[0])}),
    State("POST", "/duels/%(deal)s/decline/", lambda one: {"deal": open_challenge(others(one, 1)[0], one)}),
    State("GET", "/groups/claim/%(id)s/", _claim),
    State("GET", "/groups/back/%(secret)s/", _personal_link, who="newcomer"),
    State("POST", "/groups/%(key)s/appoint/%(player_id)s/", _own_group),
    State("POST", "/groups/%(key)s/decide/%(player_id)s/", _applicant),
    State("GET", "/cups/%(cup_key)s/", _cup, "under way"),
    State("GET", "/api/cups/%(cup_key)s/", _cup, "under way"),
    State("GET", "/api/visit/", _cup, "a cup under way"),
    State("GET", "/races/%(code)s/", _race_under_way, "under way"),
    State("GET", "/duels/%(deal)s/", _duel_under_way, "under way"),
    State("GET", "/play/", _duel_under_way, "a duel under way"),
]
