"""How a run's actions are stored.

An entry is one byte for the action (its index in `ACTIONS`) and then the milliseconds since the previous entry, seven
bits a byte, low bits first, with the high bit set on all but the last byte. That is about three bytes an action.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from game.engine import Game
from game.engine.notation import ACTION_CODES, ACTIONS, Action
from game.models import JournalPage, Run

PAGE_ENTRIES = 256

# Without these an entry has two bytes, since no action's code has the high bit set.
_NOT_LAST_BYTES = bytes(range(0x80, 0x100))


class TimedAction(NamedTuple):
    action: Action
    elapsed_ms: int


def encode_entry(action: Action, since_last_ms: int) -> bytes:
    encoded = [ACTION_CODES[action]]
    while since_last_ms > 0x7F:
        encoded.append(since_last_ms & 0x7F | 0x80)
        since_last_ms >>= 7
    encoded.append(since_last_ms)
    return bytes(encoded)


def encode_entries(entries: Sequence[TimedAction]) -> list[bytes]:
    times = pairwise([0, *(entry.elapsed_ms for entry in entries)])
    return [encode_entry(entry.action, now - last) for entry, (last, now) in zip(entries, times, strict=True)]


def decode_entries(journal: bytes) -> list[TimedAction]:
    entries = []
    elapsed_ms = 0
    stream = iter(journal)
    for code in stream:
        for position, byte in enumerate(stream):
            elapsed_ms += (byte & 0x7F) << (7 * position)
            if byte < 0x80:
                break
        entries.append(TimedAction(ACTIONS[code], elapsed_ms))
    return entries


def entries_of(run: Run) -> list[TimedAction]:
    """The run's actions with the clock's reading at each, as they were when the row was read."""
    return decode_entries(journals({run.pk: (run.seq, bytes(run.journal_tail))})[run.pk])


def game_of(run: Run) -> Game:
    return reduce(Game.act, (entry.action for entry in entries_of(run)), run.new_game())


def action_codes(rows: Mapping[int, tuple[int, bytes]]) -> dict[int, bytes]:
    """The actions of many runs, a byte each and without their times."""
    return {run_id: entries.translate(None, _NOT_LAST_BYTES)[::2] for run_id, entries in journals(rows).items()}


def journals(rows: Mapping[int, tuple[int, bytes]]) -> dict[int, bytes]:
    """Of many runs, in one query. `rows` has `seq` and `journal_tail` by id."""
    full_pages = {run_id: seq // PAGE_ENTRIES for run_id, (seq, _tail) in rows.items() if seq >= PAGE_ENTRIES}
    pages = defaultdict(list)
    stored = JournalPage.objects.values_list("run", "number", "entries")
    for run_id, number, entries in stored.filter(run__in=full_pages).order_by("run", "number") if full_pages else ():
        if number < full_pages[run_id]:
            pages[run_id].append(entries)
    return {run_id: b"".join([*pages[run_id], tail]) for run_id, (_seq, tail) in rows.items()}
