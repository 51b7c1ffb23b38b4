"""What the play socket needs to know about races."""

from django.utils.translation import gettext as _

from game import clock, engine
from game.deals import Deal
from game.models import Player
from game.races.models import Race
from game.races.state import read_race
from game.refusals import Illegal, NotFound


def race_deal(key: str, player: Player | None) -> Deal:
    """The deal for a racer's first run or restart. Runs inside that transaction, and may raise a Refusal."""
    race = Race.objects.filter(deal=key, racers__player=player).first() if player and not player.banned else None
    if player is None or race is None:
        raise NotFound
    state = read_race(race)
    start = clock.instant(-state.least_clock_ms) if state.clock_is_behind else race.clock_start
    clock_ms = clock.ms_since(start)
    if race.has_ended or clock_ms > race.time_limit_ms:
        raise Illegal(_("This race is over."))
    if clock_ms < 0:
        raise Illegal(_("The race has not started yet."))
    if all(racer.player_id != player.pk for racer in state.playing):
        raise Illegal(_("You are done with this race."))
    return Deal(engine.parse_deck(race.deck), start, race.time_limit_ms)


def race_is_running(key: str) -> bool:
    return Race.objects.filter(deal=key, lasted_ms=None).exists()
