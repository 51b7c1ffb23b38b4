import re
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet
from django.urls import path
from django.utils.translation import gettext_lazy as _

from game import clock, engine
from game.contests.mode import ContestMode
from game.contests.models import Status
from game.contests.outages import OutageWatch
from game.dailies.making import Dealer
from game.models import Player, Run
from game.modes import Deal
from game.races import cleanup, downtime, history, merging, moderation, rooms
from game.races.consumer import RoomConsumer
from game.races.directory import RoomDirectory
from game.races.feed import RoomFeed
from game.races.models import DEAL_PREFIX, Race, Racer
from game.races.state import read_race
from game.realtime.services import Services
from game.refusals import Illegal, NotFound, StrOrPromise, Unavailable

_KEY = re.compile(DEAL_PREFIX + r"[A-Za-z0-9_-]{1,26}")


class RaceMode(ContestMode):
    kind = "race"
    why_no_pause = _("A race cannot be paused.")
    why_no_hints = _("There are no hints in a race.")
    why_not_on_game_page = _("A race is played in its own room.")
    urls = "game.races.urls"
    player_section = "races/_player.html"
    rooms = RoomDirectory()

    def __init__(self, services: Services, dealer: Dealer, outages: OutageWatch) -> None:
        outages.watch_while(Race.objects.filter(lasted_ms=None), downtime.note_outage)
        self._outages = outages
        self._feed = RoomFeed(services, dealer)
        consumer: Any = RoomConsumer.as_asgi(services=services, feed=self._feed)
        self.sockets = [path("ws/races/<str:code>/", consumer)]
        services.scheduler.every(cleanup.SWEEP_SECONDS, lambda: cleanup.sweep(services))

    def parse(self, text: str) -> str | None:
        return text if _KEY.fullmatch(text) else None

    def deal(self, key: str, player: Player | None) -> Deal:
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
        return Deal(engine.parse_deck(race.deck), race.solution, start, race.time_limit_ms)

    def secret_deal(self, key: str) -> Deal | None:
        race = Race.objects.filter(deal=key).first()
        return Deal(engine.parse_deck(race.deck), race.solution) if race else None

    def title(self, key: str) -> str:
        return str(_("Race"))

    def is_secret(self, key: str) -> bool:
        return Race.objects.filter(deal=key, lasted_ms=None).exists()

    def is_public(self, run: Run) -> bool:
        return Racer.objects.filter(run=run, place__isnull=False, player__banned=False).exists()

    def shown_results(self, player: Player) -> QuerySet[Run]:
        return player.runs.filter(racer__place__isnull=False)

    def counted_until_ms(self, run: Run) -> int | None:
        return Race.objects.filter(deal=run.deal).values_list("lasted_ms", flat=True).first()

    def why_no_moves(self, run: Run) -> "StrOrPromise | None":
        running = Race.objects.filter(deal=run.deal, lasted_ms=None)
        if self._outages.is_behind and any(race.clock_ms > race.time_limit_ms for race in running):
            # The limit is about to move. A page sends its moves again after this, where it would drop refused ones.
            raise Unavailable
        gave_up = Racer.objects.filter(race__deal=run.deal, player=run.player_id, gave_up=True).exists()
        return _("You have given up this race.") if gave_up else None

    def hidden_runs(self, player: Player) -> Iterable[int | None]:
        return player.racers.filter(status=Status.HIDDEN).values_list("run", flat=True)

    def progressed(self, key: str) -> None:
        self._feed.note_progress(key)

    def won(self, run: Run) -> None:
        rooms.count_win(run)

    def merge(self, guest: Player, account: Player) -> None:
        merging.merge(guest, account)

    def ended_deals(self, player: Player) -> Iterable[str]:
        return player.racers.filter(race__lasted_ms__isnull=False).values_list("race__deal", flat=True)

    def merge_deals(self, guest: Player, account: Player, deals: Collection[str]) -> None:
        merging.merge_races(guest, account, deals)

    def erase_deals(self, player: Player, deals: Collection[str]) -> None:
        player.racers.filter(race__deal__in=deals).delete()

    def hide_results(self, guest: Player) -> int:
        return moderation.hide_all(guest)

    def ban_changed(self, player: Player) -> None:
        moderation.follow_ban(player)

    def export(self, player: Player) -> dict[str, Any]:
        return {"races": history.races_of(player), "withheld_races": moderation.withheld_from(player)}
