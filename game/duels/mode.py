import re
from collections.abc import Collection, Iterable
from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_delete
from django.urls import path
from django.utils.translation import gettext_lazy as _

from game import clock, engine
from game.contests.mode import ContestMode
from game.contests.models import Status
from game.contests.outages import OutageWatch
from game.contests.progress import EntrantProgress, read_progress
from game.duels import cleanup, history, merging, moderation
from game.duels.consumer import DuelConsumer
from game.duels.feed import DuelFeed
from game.duels.models import DEAL_PREFIX, Duel, Duelist
from game.models import Player, Run
from game.modes import Deal
from game.queries.rows import newest
from game.realtime.services import Services
from game.refusals import Illegal, NotFound

_KEY = re.compile(DEAL_PREFIX + r"[A-Za-z0-9_-]{1,26}")


class DuelMode(ContestMode):
    kind = "duel"
    why_no_pause = _("A duel cannot be paused.")
    why_no_hints = _("There are no hints in a duel.")
    why_not_on_game_page = _("A duel is played on its own page.")
    urls = "game.duels.urls"
    player_section = "duels/_player.html"

    def __init__(self, services: Services, outages: OutageWatch) -> None:
        outages.watch_while(Duelist.objects.filter(lasted_ms=None), moderation.note_outage)
        self._feed = DuelFeed(services, outages)
        consumer: Any = DuelConsumer.as_asgi(services=services, feed=self._feed)
        self.sockets = [path("ws/duel/", consumer)]
        services.scheduler.every(cleanup.SWEEP_SECONDS, lambda: cleanup.sweep(services, outages))
        post_delete.connect(cleanup.after_leaving, Duelist)

    def parse(self, text: str) -> str | None:
        return text if _KEY.fullmatch(text) else None

    def deal(self, key: str, player: Player | None) -> Deal:
        """The run has no time limit, since it may go on for practice. Its journal shows what came in time."""
        own = _duelist(key, player.pk) if player else None
        if own is None:
            raise NotFound
        start = own.clock_start
        if start.boot != clock.BOOT:  # Only then can the clock have been set back.
            least_ms = read_progress([key]).get(key, {}).get(own.player_id, EntrantProgress()).last_action_ms
            start = start if own.clock_ms >= least_ms else clock.instant(-least_ms)
        if clock.ms_since(start) < 0:
            raise Illegal(_("The duel has not started yet."))
        return Deal(engine.parse_deck(own.duel.deck), own.duel.solution, start)

    def secret_deal(self, key: str) -> Deal | None:
        duel = Duel.objects.filter(deal=key).first()
        return Deal(engine.parse_deck(duel.deck), duel.solution) if duel else None

    def title(self, key: str) -> str:
        return str(_("Duel"))

    def is_secret(self, key: str) -> bool:
        duel = Duel.objects.filter(deal=key).only("settled", "waits_until").first()
        return duel is not None and duel.is_secret

    def is_secret_from_owner(self, run: Run) -> bool:
        own = _duelist(run.deal, run.player_id)
        return own is not None and not own.has_ended

    def is_public(self, run: Run) -> bool:
        return Duelist.objects.filter(run=run, status=Status.ACCEPTED, player__banned=False).exists()

    def shown_results(self, player: Player) -> QuerySet[Run]:
        return player.runs.filter(duelist__status=Status.ACCEPTED, duelist__duel__settled=True)

    def counted_until_ms(self, run: Run) -> int | None:
        return Duelist.objects.filter(run=run).values_list("lasted_ms", flat=True).first()

    def hidden_runs(self, player: Player) -> Iterable[int | None]:
        return player.duelists.filter(status=Status.HIDDEN).values_list("run", flat=True)

    def progressed(self, key: str) -> None:
        self._feed.note_progress(key)

    def won(self, run: Run) -> None:
        moderation.note_late_win(run)

    def merge(self, guest: Player, account: Player) -> None:
        merging.merge(guest, account)

    def ended_deals(self, player: Player) -> Iterable[str]:
        return player.duelists.filter(lasted_ms__isnull=False).values_list("duel__deal", flat=True)

    def merge_deals(self, guest: Player, account: Player, deals: Collection[str]) -> None:
        merging.merge_duels(guest, account, Duel.objects.filter(deal__in=deals))

    def erase_deals(self, player: Player, deals: Collection[str]) -> None:
        cleanup.erase(player, deals)

    def hide_results(self, guest: Player) -> int:
        return moderation.hide_all(guest)

    def ban_changed(self, player: Player) -> None:
        moderation.ban_changed(player)

    def export(self, player: Player) -> dict[str, Any]:
        return history.export(player)


def _duelist(deal: str, player_id: int) -> Duelist | None:
    duel = newest(Duel, deal=deal)
    own = newest(Duelist, duel_id=duel.pk, player_id=player_id) if duel else None
    if duel and own:
        own.duel = duel
    return own
