"""What changes, afterwards, whether a duel counts. Both players' ratings follow in the same transaction."""

from collections.abc import Collection

from django.db.models import F

from game.contests.models import Status
from game.duels import downtime, notices, ratings
from game.duels.models import Duel, Duelist, Ending, Opponent, Outcome, Result, Unrated
from game.duels.state import read_duels
from game.models import Player, Run

DUELS_PER_READ = 500


def set_status(duelist: Duelist, status: str) -> None:
    read_duels([duelist.duel_id], lock=True)
    Duelist.objects.filter(pk=duelist.pk).update(status=status)
    _recount([duelist.duel_id])


def hide_all(banned: Player) -> int:
    """Nothing is recounted, since a banned player's duels move no rating already."""
    return banned.duelists.update(status=Status.HIDDEN)


def ban_changed(player: Player) -> None:
    _recount(list(player.duelists.filter(duel__met_at__isnull=False).order_by("duel").values_list("duel", flat=True)))


def note_late_win(run: Run) -> None:
    """A loser whose win an outage held up keeps their rating."""
    beaten = Outcome.objects.filter(duelist__duel__deal=run.deal, player=run.player_id, unrated="")
    beaten = beaten.exclude(result=Result.WON).exclude(ending=Ending.GAVE_UP).filter(against=F("duelist__against"))
    for outcome in beaten.select_related("duelist"):
        if outcome.duelist.time_ms is None and downtime.delayed(outcome.duelist, run.elapsed_ms):
            Duel.objects.filter(pk=outcome.duelist.duel_id).update(unrated=Unrated.OUTAGE)
            _recount([outcome.duelist.duel_id])


def _recount(duel_ids: list[int]) -> None:
    changed: set[int] = set()
    for first in range(0, len(duel_ids), DUELS_PER_READ):
        changed |= _mark_outcomes(duel_ids[first : first + DUELS_PER_READ])
    ratings.work_out_anew(changed)
    notices.announce(changed)


def _mark_outcomes(duel_ids: Collection[int]) -> set[int]:
    """Gives the players whose outcomes changed."""
    changed = []
    for state in read_duels(duel_ids, lock=True).values():
        for outcome in state.outcomes:
            if outcome.against != Opponent.BOT and outcome.unrated != state.unrated:
                outcome.unrated = state.unrated
                changed.append(outcome)
    Outcome.objects.bulk_update(changed, ["unrated"], batch_size=200)
    return {outcome.player_id for outcome in changed}
