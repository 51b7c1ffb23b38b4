"""How far the entrants of a running contest have come, by the rows of their runs. Nothing is replayed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game import clock
from game.contests.models import ContestClock
from game.engine import CLASSIC
from game.models import Run

BEFORE_ANY_COUNTDOWN_MS = -(1 << 31)


class EntrantProgress(NamedTuple):
    """The defaults are the opening position, for an entrant who has not seen the cards."""

    # These four are of the best try: the earliest win, or else the one that got furthest.
    run_id: int | None = None
    time_ms: int | None = None
    # The most so far, which Undo does not take back.
    cards_home: int = 1
    reserve_left: int = CLASSIC.reserve
    latest_reserve_left: int = CLASSIC.reserve
    # What the contest's clock is known to have reached, whatever the system's time says.
    last_action_ms: int = BEFORE_ANY_COUNTDOWN_MS

    @property
    def merit(self) -> tuple[int, ...]:
        """Lower is better."""
        return (1, -self.cards_home, self.reserve_left) if self.time_ms is None else (0, self.time_ms)


def read_progress(deals: Iterable[str], players: Iterable[int] | None = None) -> dict[str, dict[int, EntrantProgress]]:
    """By deal and player. It leaves out those who have no run."""
    tries: dict[str, dict[int, list[EntrantProgress]]] = defaultdict(lambda: defaultdict(list))
    runs = Run.objects.filter(deal__in=list(deals)).order_by("pk")
    if players is not None:
        runs = runs.filter(player__in=players)
    columns = ("deal", "player_id", "pk", "won_at", "elapsed_ms", "most_home", "reserve_left")
    for deal, player_id, run_id, won_at, ms, home, reserve in runs.values_list(*columns):
        tries[deal][player_id].append(EntrantProgress(run_id, ms if won_at else None, home, reserve, reserve, ms))
    return {deal: {pk: _together(own) for pk, own in of_deal.items()} for deal, of_deal in tries.items()}


def start_of_run(own_clock: ContestClock, deal: str, player_id: int) -> clock.Instant:
    """Where a new run's clock reads zero. Only a clock from another boot can have been set back."""
    if own_clock.start_boot == clock.BOOT:
        return own_clock.clock_start
    progress = read_progress([deal], [player_id]).get(deal, {}).get(player_id, EntrantProgress())
    return own_clock.start_after_reaching(progress.last_action_ms)


def _together(tries: Sequence[EntrantProgress]) -> EntrantProgress:
    return min(tries, key=lambda one: one.merit)._replace(
        latest_reserve_left=tries[-1].reserve_left, last_action_ms=max(one.last_action_ms for one in tries)
    )
