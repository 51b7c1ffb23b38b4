"""A cup from its start to its end. What is due follows from its rows and the clock, so any process can move it on."""

from collections.abc import Iterable
from datetime import datetime, timedelta
from string import punctuation

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from game import clock
from game.contests.outages import announce_start, before_deciding
from game.contests.progress import read_progress
from game.contests.racing import SETTLING_MS
from game.cups import announcing, audience, limits, making, scoring
from game.cups.models import Cup, CupEntry, Heat, Play
from game.models import Run
from game.models.outage import Outage
from game.refusals import NotFound

NO_SUCH_CUP = _("There is no cup here. It may have been called off.")
MILLISECOND = timedelta(milliseconds=1)
# An outage is noticed within seconds of its end, and can only change a heat that ran during it.
LONGEST_HEAT = timedelta(minutes=limits.MOST_MINUTES, milliseconds=limits.MOST_OVERTIME_MS)


def find(typed_key: str) -> Cup:
    """A link may have picked up the full stop of the sentence that held it."""
    key = typed_key.strip(punctuation + " ").lower()
    for cup in Cup.objects.filter(key=key) if key.isascii() and key.isalnum() else ():
        return cup
    raise NotFound(NO_SUCH_CUP)


def lock(cup_id: int) -> Cup:
    for cup in Cup.objects.select_for_update(no_key=True).filter(pk=cup_id):
        return cup
    raise NotFound(NO_SUCH_CUP)


def running_heats(cup: Cup) -> QuerySet[Heat]:
    return Heat.objects.filter(round__cup=cup, lasted_ms=None).select_related("round")


def entrants_of(cup: Cup) -> QuerySet[CupEntry, int]:
    return cup.entries.filter(removed=False, player__banned=False).values_list("player", flat=True)


def advance(cup_id: int, *, rescore: bool = False) -> Cup:
    """Does all that is due, however long ago. Gives the cup, which stays locked. Call it in a transaction."""
    cup = lock(cup_id)
    had_ended = cup.has_ended
    if not had_ended:
        if not cup.begun and clock.now() >= making.begins_at(cup):
            _begin(cup)
        while finished := _finished_heats(cup):
            rescore |= not cup.is_open
            for heat in finished:
                _end_heat(cup, heat)
        cup.due_at = _next_due(cup)
        cup.save(update_fields=["begun", "due_at"])
    if ends := cup.has_ended and not had_ended:
        cup.rounds.update(ended=True)
    if ends or (rescore and cup.has_started):
        scoring.score(cup)
    if ends:
        announcing.tell_of_champions(cup)
        making.repeat(cup)
    announcing.changed(cup)
    return cup


def begin_heat(cup: Cup, number: int, player_ids: Iterable[int], reading_ms: int) -> None:
    heat = Heat(round=cup.rounds.get(number=number), time_limit_ms=cup.minutes * 60_000)
    heat.set_clock(reading_ms)
    heat.save()
    Play.objects.bulk_create(Play(round=heat.round, heat=heat, player_id=player_id) for player_id in player_ids)
    announce_start()


def take_out(cup: Cup, player_id: int) -> None:
    """For good. The rounds so far are scored as if the player had never entered. The cup is locked."""
    if cup.entries.filter(player=player_id).update(removed=True):
        Play.objects.filter(round__cup=cup, player=player_id).delete()
        announcing.stop_reminding(cup, player_id)
        advance(cup.pk, rescore=True)


def note_outage(outage: Outage) -> None:
    """Also for a heat that other processes ended before the death of one was noticed."""
    heats = Heat.objects.filter(starts_at__range=(outage.began_at - LONGEST_HEAT, outage.ended_at))
    for cup_id in sorted(set(heats.values_list("round__cup", flat=True))):
        cup = lock(cup_id)
        for heat in running_heats(cup):
            runs = Run.objects.filter(deal=heat.round.deal, player__in=heat.plays.values("player"))
            heat.give_overtime(outage, limits.MOST_OVERTIME_MS, runs)
        if cup.rounds.filter(ended=True).exists():
            scoring.score(cup)
        announcing.changed(cup)


def _begin(cup: Cup) -> None:
    cup.begun = True
    if (admitted := audience.admitted_to(cup)) is not None:
        dropped = cup.entries.filter(removed=False).exclude(player__in=admitted)
        for player_id in dropped.values_list("player", flat=True):
            announcing.stop_reminding(cup, player_id)
        dropped.delete()
    if not cup.is_open:
        begin_heat(cup, 1, entrants_of(cup), (clock.now() - cup.starts_at) // MILLISECOND)


def _finished_heats(cup: Cup) -> list[Heat]:
    heats = running_heats(cup)
    if any(heat.is_overdue for heat in heats):
        before_deciding.send(Cup)  # An outage that comes to light may move the time limit.
        heats = heats.all()
    plays = Play.objects.filter(round__cup=cup, heat__lasted_ms=None, player__banned=False)
    awaited = set(plays.filter(gave_up=False, time_ms=None).values_list("heat", flat=True).distinct())
    # A live round without players runs to its limit, since somebody may yet come for the next.
    return [heat for heat in heats if heat.is_overdue or (heat.pk not in awaited and (cup.is_open or plays.exists()))]


def _end_heat(cup: Cup, heat: Heat) -> None:
    if not heat.is_overdue:
        before_deciding.send(Cup)
    round_, plays = heat.round, list(heat.plays.all())
    player_ids = [play.player_id for play in plays]
    progress = read_progress([round_.deal], player_ids if cup.is_open else None).get(round_.deal, {})
    heat.stop_clock(max((one.last_action_ms for one in progress.values()), default=0))
    heat.save(update_fields=["lasted_ms"])
    unsolved = [play for play in plays if play.time_ms is None and play.player_id in progress]
    for play in unsolved:
        # A win counts through `count_win` alone, which checks its pace.
        play.take_progress(progress[play.player_id]._replace(time_ms=None))
    scoring.save_all(Play, unsolved, Play.RESULT_FIELDS)

    if not cup.is_open:
        cup.rounds.filter(pk=round_.pk).update(ended=True)
    if round_.number == cup.round_count:
        return
    going_on, break_ms = entrants_of(cup), limits.BREAK_MS
    if cup.is_open:
        # Two players who were merged may have had a sitting each.
        have_played = Play.objects.filter(round__cup=cup, round__number=round_.number + 1).values("player")
        going_on = going_on.filter(player__in=player_ids).exclude(player__in=have_played)
        break_ms = limits.SITTING_BREAK_MS
    begin_heat(cup, round_.number + 1, going_on, max(heat.clock_ms - heat.counts_until_ms, 0) - break_ms)


def _next_due(cup: Cup) -> datetime | None:
    """None if the cup is over. An open one is as soon as every entrant has had their sitting."""
    if not cup.begun:
        return making.begins_at(cup)
    now = clock.now()
    if left_ms := [heat.time_limit_ms + SETTLING_MS + 1 - heat.clock_ms for heat in running_heats(cup)]:
        return now + min(left_ms) * MILLISECOND
    have_sat = Play.objects.filter(round__cup=cup).values("player")
    is_awaited = cup.is_open and now < cup.closes_at and entrants_of(cup).exclude(player__in=have_sat).exists()
    return cup.closes_at if is_awaited else None
