from collections.abc import Collection, Iterator
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Exists, Q, QuerySet
from django.db.models.expressions import Combinable
from django.urls import path
from django.utils.translation import gettext_lazy as _

from game import clock, engine
from game.contests.mode import RacingMode
from game.contests.outages import OutageWatch
from game.contests.progress import start_of_run
from game.cups import announcing, jobs, lifecycle, listing, making, merging, queries
from game.cups.consumer import CupConsumer
from game.cups.feed import CupFeed
from game.cups.models import Cup, Heat, Play, Round
from game.dailies.making import Dealer
from game.models import Player, Run
from game.modes import Deal, Waiting
from game.queries.batches import one_by_one
from game.queries.locks import lock_rows
from game.realtime.jobs import Job
from game.realtime.services import Services
from game.refusals import Illegal, NotFound, StrOrPromise

DONE = _("You are done with this round.")


class CupMode(RacingMode):
    kind = "cup"
    name = _("Cup")
    contest_model, entrant_model = Round, Play
    why_no_pause = _("A cup cannot be paused.")
    why_no_hints = _("There are no hints in a cup.")
    why_not_on_game_page = _("A cup is played on its own page.")
    urls = "game.cups.urls"
    player_section = "cups/_player.html"

    def __init__(self, services: Services, dealer: Dealer, outages: OutageWatch) -> None:
        outages.watch_while(Heat.objects.filter(lasted_ms=None), lifecycle.note_outage)
        self.outages = outages
        self.feed = CupFeed(services)
        consumer: Any = CupConsumer.as_asgi(services=services, feed=self.feed)
        self.sockets = [path("ws/cups/<str:cup_key>/", consumer)]
        self.jobs = [
            Job(partial(jobs.advance_due, services), woken_by=[announcing.CHANGED], gap=0.5),
            Job(partial(jobs.deal_rounds, services, dealer), woken_by=[making.MADE]),
        ]

    def deal(self, key: str, player: Player | None) -> Deal:
        found = _play_in(key, player.pk) if player and not player.banned else None
        if player is None or found is None:
            raise NotFound
        heat, is_done = found
        start = start_of_run(heat, key, player.pk)
        clock_ms, [(deck, _ended)] = clock.ms_since(start), queries.round_of(key)
        if heat.has_ended or clock_ms > heat.time_limit_ms:
            raise Illegal(_("This round is over."))
        if clock_ms < 0 or not deck:
            raise Illegal(_("This round has not started yet."))
        if is_done:
            raise Illegal(DONE)
        return Deal(engine.parse_deck(deck), None, start, heat.time_limit_ms)

    def secret_contests(self, now: datetime) -> QuerySet[Round]:
        return Round.objects.filter(ended=False)

    def is_secret(self, key: str) -> bool:
        return any(not ended for _deck, ended in queries.round_of(key))

    def counted_until_ms(self, run: Run) -> int | None:
        found = _play_in(run.deal, run.player_id)
        return found[0].lasted_ms if found else None

    def why_no_moves(self, run: Run) -> "StrOrPromise | None":
        if (found := _play_in(run.deal, run.player_id)) is None:
            return DONE
        heat, is_done = found
        self.check_limit_is_final(heat)
        return DONE if is_done else None

    def may_have_waiting(self, player_id: int, now: datetime) -> Combinable:
        return Exists(Cup.objects.filter(due_at__isnull=False))

    def waiting(self, player: Player) -> Iterator[Waiting]:
        return listing.waiting_for(player)

    def won(self, run: Run) -> None:
        for cup_id in Round.objects.filter(deal=run.deal).values_list("cup", flat=True):
            lifecycle.lock(cup_id)
            for play in Play.objects.filter(round__deal=run.deal, player=run.player_id).select_related("heat", "round"):
                play.count_win(run, play.heat)
                lifecycle.advance(cup_id, rescore=play.round.ended)

    def lock(self, contests: QuerySet[Round]) -> None:
        lock_rows(Cup.objects.filter(pk__in=contests.values("cup")))

    def rescore(self, contests: QuerySet[Round]) -> None:
        for cup_id in sorted(set(contests.values_list("cup", flat=True))):
            lifecycle.advance(cup_id, rescore=True)

    def ban_changed(self, player: Player) -> None:
        """Also for a cup in which the player has no round yet, since an open one may be waiting only for them."""
        entered = Q(cup__in=player.cup_entries.filter(cup__begun=True).values("cup"))
        rounds = Round.objects.filter(entered | Q(pk__in=player.plays.values("round")))
        self.lock(rounds)
        self.rescore(rounds)

    def hand_over(self, player: Player, heir: Player | None, deals: Collection[str] | None) -> bool:
        if heir is None:
            merging.stop_waiting_for(player)
        return super().hand_over(player, heir, deals)

    def hand_over_contests(self, player: Player, heir: Player | None, contest_ids: list[int]) -> None:
        if heir:
            self.keep_one_result(player, heir, contest_ids)

    def hand_over_rest(self, player: Player, heir: Player) -> None:
        merging.move_entries(player, heir)

    def export(self, player: Player) -> dict[str, Any]:
        made = [{"name": cup.name, "key": cup.key, "starts_at": cup.starts_at} for cup in player.cups.order_by("-pk")]
        return {"cups": _entries_of(player), "cup_rounds": _plays_of(player), "cups_made": made}


def _play_in(deal: str, player_id: int) -> tuple[Heat, bool] | None:
    """The player's heat, and whether they have solved the deal or given up."""
    for gave_up, time_ms, *heat in queries.play_in(deal, player_id):
        return Heat(**dict(zip(queries.HEAT_FIELDS, heat, strict=True))), gave_up or time_ms is not None
    return None


def _entries_of(player: Player) -> Iterator[dict[str, Any]]:
    for entry in one_by_one(player.cup_entries.select_related("cup"), newest_first=True):
        standing = {field: getattr(entry, field) for field in ("rank", "points", "champion", "removed")}
        yield {"name": entry.cup.name, "key": entry.cup.key, "starts_at": entry.cup.starts_at, **standing}


def _plays_of(player: Player) -> Iterator[dict[str, Any]]:
    for play in one_by_one(player.plays.filter(round__ended=True).select_related("round__cup"), newest_first=True):
        result = {field: getattr(play, field) for field in ("place", "points", "time_ms", "cards_home", "status")}
        yield {"cup": play.round.cup.key, "round": play.round.number, "deal": play.round.deal, **result}
