from collections.abc import Iterable
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Exists, Q, QuerySet
from django.db.models.expressions import Combinable
from django.urls import path
from django.utils.translation import gettext_lazy as _

from game import clock, engine
from game.contests.mode import ContestMode
from game.contests.outages import OutageWatch
from game.contests.progress import start_of_run
from game.duels import average, cleanup, history, merging, moderation, news, notices
from game.duels.consumer import DuelConsumer
from game.duels.feed import DuelFeed
from game.duels.models import Duel, Duelist
from game.duels.stock import Stock
from game.models import Player, Run
from game.modes import Deal, Waiting
from game.queries.locks import lock_rows
from game.realtime.jobs import Job
from game.realtime.services import Services
from game.refusals import Illegal, NotFound


class DuelMode(ContestMode):
    kind = "duel"
    name = _("Duel")
    contest_model, entrant_model = Duel, Duelist
    why_no_pause = _("A duel cannot be paused.")
    why_no_hints = _("There are no hints in a duel.")
    why_not_on_game_page = _("A duel is played on its own page.")
    urls = "game.duels.urls"
    player_section = "duels/_player.html"
    records = (average.RECORD,)

    def __init__(self, services: Services, outages: OutageWatch) -> None:
        outages.watch_while(Duelist.objects.filter(lasted_ms=None), moderation.note_outage)
        stock = Stock(services)
        self.feed = DuelFeed(services, stock)
        consumer: Any = DuelConsumer.as_asgi(services=services, feed=self.feed)
        self.sockets = [path("ws/duel/", consumer)]
        sweep = Job(partial(cleanup.sweep, services), woken_by=[notices.CHANGED], gap=cleanup.SWEEP_SECONDS)
        self.jobs = [sweep, stock.job]

    def deal(self, key: str, player: Player | None) -> Deal:
        """The run has no time limit, since it may go on for practice. Its journal shows what came in time."""
        own = _duelist(key, player.pk) if player else None
        if own is None:
            raise NotFound
        start = start_of_run(own, key, own.player_id)
        if clock.ms_since(start) < 0:
            raise Illegal(_("The duel has not started yet."))
        return Deal(engine.parse_deck(own.duel.deck), own.duel.solution, start)

    def secret_contests(self, now: datetime) -> QuerySet[Duel]:
        return Duel.objects.filter(Q(waits_until=None) | Q(waits_until__gt=now), settled=False)

    def is_secret_from_owner(self, run: Run) -> bool:
        own = _duelist(run.deal, run.player_id)
        return own is not None and not own.has_ended

    def counted_until_ms(self, run: Run) -> int | None:
        return Duelist.objects.filter(run=run).values_list("lasted_ms", flat=True).first()

    def may_have_waiting(self, player_id: int, now: datetime) -> Combinable:
        challenges, own = Duel.objects.filter(waits_until__gt=now), Duelist.objects.filter(player=player_id)
        invited = Exists(challenges.filter(invited=player_id))
        return Exists(own.filter(lasted_ms=None)) | invited | Exists(own.filter(duel__in=challenges))

    def waiting(self, player: Player) -> Iterable[Waiting]:
        return news.waiting_for(player)

    def won(self, run: Run) -> None:
        moderation.note_late_win(run)

    def lock(self, contests: QuerySet[Duel]) -> None:
        lock_rows(contests)

    def rescore(self, contests: QuerySet[Duel]) -> None:
        moderation.recount(list(contests.filter(met_at__isnull=False).order_by("pk").values_list("pk", flat=True)))

    def hand_over_contests(self, player: Player, heir: Player | None, contest_ids: list[int]) -> None:
        merging.hand_over_outcomes(player, heir, contest_ids)

    def hand_over_rest(self, player: Player, heir: Player) -> None:
        merging.hand_over_rest(player, heir)

    def export(self, player: Player) -> dict[str, Any]:
        return history.export(player)


def _duelist(deal: str, player_id: int) -> Duelist | None:
    return Duelist.objects.select_related("duel").filter(duel__deal=deal, player=player_id).last()
