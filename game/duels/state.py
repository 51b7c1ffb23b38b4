"""Duels as they are stored, read in a fixed number of queries however many there are."""

from collections.abc import Collection
from dataclasses import dataclass, field

from game.contests.models import Status
from game.contests.progress import EntrantProgress, read_progress
from game.duels import downtime, limits
from game.duels.models import Duel, DuelEnding, Duelist, DuelOutcome, DuelResult, Opponent, Rating, Unrated
from game.duels.ratings import ratings_of
from game.duels.timelines import Decision, Point, Timeline, end_ms
from game.models.outage import Outage


@dataclass
class DuelState:
    duel: Duel
    # In the order of coming.
    duelists: list[Duelist] = field(default_factory=list)
    outcomes: list[DuelOutcome] = field(default_factory=list)
    # These two by player.
    ratings: dict[int, Rating] = field(default_factory=dict)
    progress: dict[int, EntrantProgress] = field(default_factory=dict)
    # Like the progress, these are read only while someone plays.
    outages: list[Outage] = field(default_factory=list)

    @property
    def playing(self) -> list[Duelist]:
        """Both of a live duel, or else one at most."""
        return [duelist for duelist in self.duelists if not duelist.has_ended]

    def duelist_of(self, player_id: int) -> Duelist | None:
        return next((duelist for duelist in self.duelists if duelist.player_id == player_id), None)

    def other_person(self, own: Duelist) -> Duelist | None:
        return next((duelist for duelist in self.duelists if duelist is not own), None)

    def progress_of(self, duelist: Duelist) -> EntrantProgress:
        return self.progress.get(duelist.player_id, EntrantProgress())

    def timeline_of(self, duelist: Duelist) -> Timeline:
        """Until the duelist's end is stored, the trace holds only where they are now, or where they stopped."""
        if duelist.has_ended or duelist.stopped_ms is not None:
            trace = [Point(*point) for point in duelist.trace]
            return Timeline(trace, duelist.time_ms, duelist.gave_up_ms, duelist.stopped_ms)
        now = self.progress_of(duelist)
        return Timeline([Point(0, now.cards_home, now.latest_reserve_left)], now.time_ms, duelist.gave_up_ms)

    def rival_timeline(self, own: Duelist, against: str) -> Timeline | None:
        if against == Opponent.BOT:
            trace = [Point(*point) for point in self.duel.bot_trace]
            return Timeline(trace, self.duel.bot_time_ms)
        rival = self.other_person(own) if against else None
        return self.timeline_of(rival) if rival else None

    def is_deserted(self, own: Duelist) -> bool:
        """The opponent has deleted their data."""
        return own.against in (Opponent.LIVE, Opponent.RECORDED) and self.other_person(own) is None

    @property
    def least_clock_ms(self) -> int:
        """What the clock is known to have reached, whatever the system's time says."""
        return max(-limits.COUNTDOWN_MS, *(self.progress_of(duelist).last_action_ms for duelist in self.playing))

    @property
    def is_due(self) -> bool:
        """Whether `deciding.decide` has something to do."""
        if not self.playing:
            return False
        own = self.playing[0]
        clock_ms = own.clock_ms
        if self.is_deserted(own):
            return True
        ends_at = end_ms(self.timeline_of(own), self.rival_timeline(own, own.against), own.against)
        has_come = clock_ms >= ends_at + limits.SETTLING_MS and not self.awaits_return(ends_at)
        return has_come or clock_ms < self.least_clock_ms - limits.CLOCK_SLACK_MS

    @property
    def met_outage(self) -> bool:
        return any(downtime.met_by(duelist, self.outages) for duelist in self.duelists)

    def awaits_return(self, ends_at: int) -> bool:
        """Whether a live duel's end must wait, since an outage may still be holding up the other's win."""
        if len(self.playing) < 2 or not self.outages:
            return False
        own, timelines = self.playing[0], [self.timeline_of(duelist) for duelist in self.playing]
        is_done = all(one.time_ms is not None for one in timelines)
        return not is_done and downtime.cut_off(downtime.met_by(own, self.outages, ends_at), own.clock_ms)

    def allowing_for_outages(self, own: Duelist, decision: Decision) -> Decision:
        """A draw, if the loser's moves might have won had they arrived when they were made. For an ended duelist."""
        loser: Duelist | None = own
        winning = self.rival_timeline(own, own.against)
        if decision.result == DuelResult.WON:
            loser, winning = None if own.against == Opponent.BOT else self.other_person(own), self.timeline_of(own)
        if not (loser and winning) or decision.result == DuelResult.DRAWN or decision.ending == DuelEnding.GAVE_UP:
            return decision
        if loser.stopped_ms is not None:
            return decision
        beaten_at = winning.time_ms if decision.ending == DuelEnding.FASTER else None
        gaps = downtime.met_by(loser, self.outages, limits.TIME_LIMIT_MS if beaten_at is None else beaten_at)
        was_awaited = own.against == Opponent.LIVE and decision.ending == DuelEnding.FASTER
        won_late = downtime.held_up(gaps, self.progress_of(loser).time_ms)
        if won_late or (not was_awaited and downtime.cut_off(gaps, loser.lasted_ms or 0)):
            return Decision(DuelResult.DRAWN, DuelEnding.OUTAGE)
        return decision

    @property
    def unrated(self) -> str:
        """Why the meeting between its two people moves no rating, if it does not."""
        if self.duel.unrated:
            return self.duel.unrated
        if self.met_outage:
            return Unrated.OUTAGE
        if any(duelist.player.banned for duelist in self.duelists):
            return Unrated.BANNED
        statuses = {duelist.status for duelist in self.duelists}
        return Unrated.HIDDEN if Status.HIDDEN in statuses else Unrated.HELD if Status.HELD in statuses else ""


def read_duels(duel_ids: Collection[int], *, lock: bool = False) -> dict[int, DuelState]:
    duels = Duel.objects.filter(pk__in=duel_ids).defer("solution", "bot_journal").select_related("invited")
    locked = duels.select_for_update(no_key=True, of=["self"]).order_by("pk") if lock else duels
    states = {duel.pk: DuelState(duel) for duel in locked}
    duelists = list(Duelist.objects.filter(duel__in=states).select_related("player", "run").order_by("pk"))
    ratings = ratings_of({duelist.player_id for duelist in duelists})
    for duelist in duelists:
        state = states[duelist.duel_id]
        state.duelists.append(duelist)
        state.ratings[duelist.player_id] = ratings[duelist.player_id]
    ended = {duelist.pk: states[duelist.duel_id] for duelist in duelists if duelist.has_ended}
    for outcome in DuelOutcome.objects.filter(duelist__in=ended).order_by("pk"):
        ended[outcome.duelist_id].outcomes.append(outcome)
    read_play([state for state in states.values() if state.playing])
    return states


def read_play(states: Collection[DuelState]) -> None:
    """Fills in the progress and the outages."""
    progress = read_progress(state.duel.deal for state in states)
    outages = downtime.outages_around(duelist for state in states for duelist in state.duelists)
    for state in states:
        state.progress, state.outages = progress.get(state.duel.deal, {}), outages


def read_duel(duel_id: int, *, lock: bool = False) -> DuelState | None:
    return read_duels([duel_id], lock=lock).get(duel_id)
