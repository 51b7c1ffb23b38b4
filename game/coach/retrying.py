""" "Try again from here": a new run that begins with the first moves of another. It is practice, so it is hinted."""

from itertools import accumulate

from django.utils.translation import gettext_lazy as _

from game import clock, days, engine, modes
from game.coach import tries
from game.models import JournalPage, Run
from game.players.visitor import Visitor
from game.queries.locks import locked_player, locked_runs
from game.refusals import Illegal
from game.replays.solutions import STILL_SECRET
from game.runs import journal, starting
from game.runs.finding import latest_run, own_run
from game.runs.timing import turn_to


def retry(visitor: Visitor, run_key: str, *, moves: int) -> Run:
    """Runs inside a transaction, and can safely run twice."""
    source = own_run(visitor, run_key)
    locked = locked_runs(source.pk, source.player_id, source.deal, source.rules)
    player, mode = locked_player(source.player_id), modes.of(source)
    if mode.is_secret_from_owner(source):
        raise Illegal(STILL_SECRET)
    start = source.new_game()
    line = tries.line_of(start, journal.entries_of(source))
    entries = [journal.TimedAction(played.move, played.elapsed_ms) for played in line[:moves]]
    games = list(accumulate((entry.action for entry in entries), engine.Game.act, initial=start))
    if moves > len(line) or games[-1].position.won:
        raise Illegal(_("That game has no such point to play on from."))
    if (latest := latest_run(player, source.deal, source.rules)) and _is_untouched_copy(latest, source, entries):
        return latest

    if mode.shared_clock:
        # The contest goes by the times in the journal, and these moves were not made in it.
        deal = mode.deal(source.deal, player)
        assert deal.clock_start
        entries = [entry._replace(elapsed_ms=clock.ms_since(deal.clock_start)) for entry in entries]
    else:
        deal = modes.Deal(start.deck, clock_start=_clock_start(source, entries[-1].elapsed_ms if entries else 0))
    turn_to(None, locked)
    *pages, tail = _journal(entries)
    position = games[-1].position
    run = starting.start_run(
        player,
        mode,
        source.deal,
        deal,
        rules=source.rules,
        hinted_at=clock.now(),
        seq=moves,
        moves=moves,
        journal_tail=tail,
        elapsed_ms=entries[-1].elapsed_ms if entries else 0,
        cards_home=position.cards_home,
        most_home=position.cards_home,
        reserve_left=len(position.reserve),
        first_move_at=clock.now() if entries else None,
        page_timed=source.page_timed,
    )
    JournalPage.objects.bulk_create(
        JournalPage(run=run, number=number, entries=page) for number, page in enumerate(pages)
    )
    return run


def _is_untouched_copy(run: Run, source: Run, entries: list[journal.TimedAction]) -> bool:
    if run.pk <= source.pk or run.hinted_at is None or run.seq != len(entries):
        return False
    return [entry.action for entry in journal.entries_of(run)] == [entry.action for entry in entries]


def _clock_start(source: Run, elapsed_ms: int) -> clock.Instant:
    """The clock goes on from that move. But a try that is begun after a day's end must not count for that day."""
    start = clock.instant(-elapsed_ms)
    if source.day and clock.now() >= days.ends_at(source.day):
        return start._replace(at=max(start.at, days.ends_at(source.day)))
    return start


def _journal(entries: list[journal.TimedAction]) -> list[bytes]:
    """The full pages, and then the tail."""
    encoded = journal.encode_entries(entries)
    size = journal.PAGE_ENTRIES
    return [b"".join(encoded[first : first + size]) for first in range(0, len(encoded) + 1, size)]
