"""What changes, afterwards, whether a duel counts. Both players' ratings follow in the same transaction."""

from collections.abc import Collection

from game.duels import activity, deciding, downtime, notices, ratings
from game.duels.models import Duel, DuelEnding, Duelist, DuelOutcome, DuelResult, Opponent, Unrated
from game.duels.state import read_duels, read_play
from game.duels.timelines import Decision
from game.models import Run
from game.models.outage import Outage

DUELS_PER_READ = 500


def note_late_win(run: Run) -> None:
    """For a win that an outage held up until its duel had ended."""
    duel = Duel.objects.filter(deal=run.deal).only("pk").select_for_update(no_key=True).first()
    own = Duelist.objects.filter(duel=duel, player=run.player_id, lasted_ms__isnull=False).first() if duel else None
    if own and downtime.held_up(downtime.met_by(own, downtime.outages_around([own])), run.elapsed_ms):
        _reconsider([own.duel_id])


def note_outage(outage: Outage) -> None:
    """Other processes may have ended duels before the death of one was noticed."""
    latest = DuelOutcome.objects.order_by("-pk").values_list("duelist__duel", "decided_at")[:DUELS_PER_READ]
    _reconsider({duel_id for duel_id, decided_at in latest if decided_at >= outage.began_at})
    playing = list(Duelist.objects.filter(lasted_ms=None).values_list("player", flat=True))
    # A process that died noted no departures. The feeds take this back for those who are still there.
    activity.note_away(playing, True)
    notices.announce(playing)


def _reconsider(duel_ids: Collection[int]) -> None:
    ended = [state for state in read_duels(duel_ids, lock=True).values() if state.duelists and not state.playing]
    read_play(ended)
    for state in (touched := [state for state in ended if state.met_outage]):
        duel, own = state.duel, state.duelists[-1]
        duel.unrated = duel.unrated or Unrated.OUTAGE
        if not duel.is_challenge:
            duel.waits_until, duel.settled = None, True
        duel.save(update_fields=["unrated", "waits_until", "settled"])
        meeting = DuelOutcome.objects.filter(duelist__duel=duel, against=own.against)
        if outcome := meeting.filter(duelist=own).first():
            decision = state.allowing_for_outages(own, Decision(DuelResult(outcome.result), DuelEnding(outcome.ending)))
            if decision.ending == DuelEnding.OUTAGE:
                meeting.update(**decision._asdict())
                deciding.show_late_wins(state)
        notices.announce(state.ratings)
    recount([state.duel.pk for state in touched])


def recount(duel_ids: list[int]) -> None:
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
    DuelOutcome.objects.bulk_update(changed, ["unrated"], batch_size=200)
    return {outcome.player_id for outcome in changed}
