from collections.abc import Iterator
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Exists, QuerySet
from django.db.models.expressions import Combinable
from django.urls import path
from django.utils.translation import gettext_lazy as _

from game import clock, engine
from game.contests.mode import RacingMode
from game.contests.outages import STARTED, OutageWatch
from game.dailies.making import Dealer
from game.models import Player, Run
from game.modes import Deal, Waiting
from game.queries.locks import lock_rows
from game.races import cleanup, downtime, history, lifecycle, merging, rooms
from game.races.consumer import RoomConsumer
from game.races.directory import RoomDirectory
from game.races.feed import RoomFeed
from game.races.models import Race, Racer, Room
from game.races.state import read_race
from game.realtime.jobs import Job
from game.realtime.services import Services
from game.refusals import Illegal, NotFound, StrOrPromise


class RaceMode(RacingMode):
    kind = "race"
    name = _("Race")
    contest_model, entrant_model = Race, Racer
    why_no_pause = _("A race cannot be paused.")
    why_no_hints = _("There are no hints in a race.")
    why_not_on_game_page = _("A race is played in its own room.")
    urls = "game.races.urls"
    player_section = "races/_player.html"
    rooms = RoomDirectory()

    def __init__(self, services: Services, dealer: Dealer, outages: OutageWatch) -> None:
        outages.watch_while(Race.objects.filter(lasted_ms=None), downtime.note_outage)
        self.outages = outages
        self.feed = RoomFeed(services, dealer)
        consumer: Any = RoomConsumer.as_asgi(services=services, feed=self.feed)
        self.sockets = [path("ws/races/<str:code>/", consumer)]
        self.jobs = [Job(partial(cleanup.sweep, services), woken_by=[STARTED], gap=cleanup.SWEEP_SECONDS)]

    def deal(self, key: str, player: Player | None) -> Deal:
        race = Race.objects.filter(deal=key, racers__player=player).first() if player and not player.banned else None
        if player is None or race is None:
            raise NotFound
        state = read_race(race)
        start = race.start_after_reaching(state.least_clock_ms)
        clock_ms = clock.ms_since(start)
        if race.has_ended or clock_ms > race.time_limit_ms:
            raise Illegal(_("This race is over."))
        if clock_ms < 0:
            raise Illegal(_("The race has not started yet."))
        if all(racer.player_id != player.pk for racer in state.playing):
            raise Illegal(_("You are done with this race."))
        return Deal(engine.parse_deck(race.deck), race.solution, start, race.time_limit_ms)

    def secret_contests(self, now: datetime) -> QuerySet[Race]:
        return Race.objects.filter(lasted_ms=None)

    def counted_until_ms(self, run: Run) -> int | None:
        return Race.objects.filter(deal=run.deal).values_list("lasted_ms", flat=True).first()

    def why_no_moves(self, run: Run) -> "StrOrPromise | None":
        for race in Race.objects.filter(deal=run.deal) if self.outages.is_behind else ():
            self.check_limit_is_final(race)
        gave_up = Racer.objects.filter(race__deal=run.deal, player=run.player_id, gave_up=True).exists()
        return _("You have given up this race.") if gave_up else None

    def may_have_waiting(self, player_id: int, now: datetime) -> Combinable:
        return Exists(Racer.objects.filter(player=player_id, race__lasted_ms=None))

    def waiting(self, player: Player) -> Iterator[Waiting]:
        racing = Racer.objects.filter(player=player, race__lasted_ms=None, gave_up=False, time_ms=None)
        for room in Room.objects.filter(race__in=racing.values("race")):
            yield Waiting(str(_("Your race is running")), room.get_absolute_url(), "flag")

    def won(self, run: Run) -> None:
        races = Race.objects.filter(deal=run.deal)
        self.lock(races)
        for racer in Racer.objects.filter(race__in=races, player=run.player_id).select_related("race"):
            racer.count_win(run, racer.race)
        self.rescore(races)

    def lock(self, contests: QuerySet[Race]) -> None:
        lock_rows(Room.objects.filter(pk__in=contests.values("played_in")))
        lock_rows(contests)

    def rescore(self, contests: QuerySet[Race]) -> None:
        races = list(contests.order_by("pk"))
        for race in races:
            lifecycle.rescore(race)
        for room_id in sorted({race.played_in_id for race in races if race.played_in_id}):
            rooms.advance(room_id)

    def hand_over_contests(self, player: Player, heir: Player | None, contest_ids: list[int]) -> None:
        if heir:
            self.keep_one_result(player, heir, contest_ids)
        if heir and heir.banned != player.banned:  # The races are rescored next, and the seats' scores must follow.
            merging.move_seats(player, heir)

    def hand_over_rest(self, player: Player, heir: Player) -> None:
        merging.move_seats(player, heir)

    def export(self, player: Player) -> dict[str, Any]:
        return {"races": history.races_of(player), "withheld_races": history.withheld_from(player)}
