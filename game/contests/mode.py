"""What every kind of contest answers alike. A kind subclasses ContestMode, and adds its rules."""

import re
from abc import abstractmethod
from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any, ClassVar

from django.db.models import Exists, OuterRef, Q, QuerySet

from game import clock, engine
from game.contests.feed import ContestFeed
from game.contests.models import Contest, Entrant, Status
from game.contests.outages import OutageWatch
from game.contests.racing import RaceClock
from game.models import Player, Run
from game.modes import Deal, Mode
from game.realtime.jobs import Job
from game.refusals import StrOrPromise, Unavailable

# Of the contests in which a departing player never opened a run.
UNPLAYED_PER_STEP = 25


class ContestMode(Mode):
    shared_clock = True
    name: ClassVar["StrOrPromise"]
    contest_model: ClassVar[type[Contest]]
    entrant_model: ClassVar[type[Entrant]]
    feed: ContestFeed[Any, Any]
    # Its recurring work, for canfield_site/jobs.py.
    jobs: Sequence[Job] = ()
    # The entrants whose result others see.
    shown: ClassVar[Q] = Q(status=Status.ACCEPTED)

    @property
    def contest_field(self) -> str:
        """The entrant's key to the contest, which is named after the contest's model: `Racer.race`."""
        return self.contest_model.__name__.lower()

    @abstractmethod
    def secret_contests(self, now: datetime) -> QuerySet[Any]:
        """Those in which some play can still count."""

    @abstractmethod
    def lock(self, contests: QuerySet[Any]) -> None:
        """Takes the locks that any change to these contests takes."""

    @abstractmethod
    def rescore(self, contests: QuerySet[Any]) -> None:
        """Works out again all that follows from their entrants' statuses and bans. They are locked."""

    @abstractmethod
    def hand_over_contests(self, player: Player, heir: Player | None, contest_ids: list[int]) -> None:
        """Just before the player's entrants move or go. Where the heir took part too, it must leave one at most."""

    @abstractmethod
    def hand_over_rest(self, player: Player, heir: Player) -> None:
        """Gives the heir what belongs to no contest. Without an heir, that goes with the player's row."""

    def parse(self, text: str) -> str | None:
        return text if re.fullmatch(self.kind + r"-[A-Za-z0-9_-]{1,26}", text) else None

    def title(self, key: str) -> str:
        return str(self.name)

    def secret_deal(self, key: str) -> Deal | None:
        contest = self._contests(deal=key).exclude(deck="").first()
        return Deal(engine.parse_deck(contest.deck), contest.solution) if contest else None

    def is_secret(self, key: str) -> bool:
        return self.secret_contests(clock.now()).filter(deal=key).exists()

    def is_public(self, run: Run) -> bool:
        return self._entrants(self.shown, run=run, player__banned=False).exists()

    def shown_runs(self, player_id: int, now: datetime) -> QuerySet[Any, tuple[int]]:
        is_secret = Exists(self.secret_contests(now).filter(pk=OuterRef(self.contest_field)))
        return self._entrants(self.shown, ~is_secret, player=player_id).values_list("run")

    def hidden_runs(self, player_id: int) -> QuerySet[Any, tuple[int]]:
        return self._entrants(player=player_id, status=Status.HIDDEN).values_list("run")

    def progressed(self, key: str) -> None:
        self.feed.note_progress(key)

    def set_status(self, entrant: Entrant, status: str) -> None:
        """A moderator's decision. Call it in a transaction."""
        contests = self._contests(pk=getattr(entrant, f"{self.contest_field}_id"))
        self.lock(contests)
        self._entrants(pk=entrant.pk).update(status=status)
        self.rescore(contests)

    def ban_changed(self, player: Player) -> None:
        contests = self._contests(pk__in=self._entrants(player=player).values(self.contest_field))
        self.lock(contests)
        self.rescore(contests)

    def hand_over(self, player: Player, heir: Player | None, deals: Collection[str] | None) -> bool:
        own = self._entrants(player=player)
        in_deals = {f"{self.contest_field}__deal__in": deals}
        chosen = own[:UNPLAYED_PER_STEP] if deals is None else own.filter(**in_deals)
        if contest_ids := list(chosen.values_list(self.contest_field, flat=True)):
            self._hand_over_entrants(player, heir, contest_ids)
        if deals is None and own.exists():
            return False
        if deals is None and heir:
            self.hand_over_rest(player, heir)
        return True

    def _hand_over_entrants(self, player: Player, heir: Player | None, contest_ids: list[int]) -> None:
        contests = self._contests(pk__in=contest_ids)
        own = self._entrants(player=player, **{f"{self.contest_field}__in": contest_ids})
        self.lock(contests)
        self.hand_over_contests(player, heir, contest_ids)
        if heir is None:
            own.delete()
            return
        if player.banned and not heir.banned:
            own.update(status=Status.HIDDEN)
        own.update(player=heir)
        if player.banned != heir.banned:
            self.rescore(contests)

    def _contests(self, **filters: object) -> QuerySet[Contest]:
        return self.contest_model._default_manager.filter(**filters)

    def _entrants(self, *conditions: object, **filters: object) -> QuerySet[Entrant]:
        return self.entrant_model._default_manager.filter(*conditions, **filters)


class RacingMode(ContestMode):
    """For a contest that is ranked like a race. Its entrants are RacingEntrants."""

    shown = Q(place__isnull=False)
    outages: OutageWatch

    def check_limit_is_final(self, race: RaceClock) -> None:
        """An outage may be about to move it. A page resends its moves after Unavailable, but drops refused ones."""
        if self.outages.is_behind and not race.has_ended and race.clock_ms > race.time_limit_ms:
            raise Unavailable

    def keep_one_result(self, guest: Player, account: Player, contest_ids: list[int]) -> None:
        """Of each contest in which both took part. A banned guest's never displaces that of an account which is not."""
        field = self.contest_field
        in_contests = self._entrants(**{f"{field}__in": contest_ids})
        guests = {getattr(one, f"{field}_id"): one for one in in_contests.filter(player=guest)}
        for own in in_contests.filter(player=account, **{f"{field}__in": guests}):
            theirs = guests[getattr(own, f"{field}_id")]
            worse = max(own, theirs, key=attrgetter("reason_to_drop"))
            (theirs if guest.banned and not account.banned else worse).delete()
