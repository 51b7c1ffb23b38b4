"""Which deal the game page puts on the table. Nothing here starts a run or a clock."""

from datetime import timedelta
from typing import TypedDict

from game import clock, days, deals, modes
from game.engine import CLASSIC
from game.models import Player, Run
from game.modes import Mode
from game.refusals import BadRequest
from game.runs.finding import current_run, latest_run


class Offer(TypedDict):
    kind: str
    deal: int | str
    rules: str
    needs_start: bool
    in_play: str | None
    today: str
    day_ends_in_ms: int


def asked_game(typed: str, rules: str | None) -> tuple[Mode, str, str]:
    """The deal that a person typed, with the name of its rules. A pasted link has its own. Raises a Refusal."""
    mode, key = modes.find(typed)
    if mode.why_not_on_game_page:
        raise BadRequest(mode.why_not_on_game_page)
    return mode, key, mode.rules_named(deals.linked_rules(typed) or rules or None).name


def offer(player: Player | None, mode: Mode, key: str, rules: str, *, needs_start: bool = False) -> Offer:
    return _offer(latest_run(player, key, rules), mode, key, rules, needs_start=needs_start)


def offer_to_resume(player: Player | None) -> Offer:
    """The game that the player left unfinished, or else the deal of the day."""
    daily, key = modes.find("today")
    if run := current_run(player, key):
        return _offer(run, modes.of(run), run.deal, run.rules)
    return _offer(None, daily, key, CLASSIC.name)


def _offer(run: Run | None, mode: Mode, key: str, rules: str, *, needs_start: bool = False) -> Offer:
    now = clock.now()
    today = days.day_of(now)
    return {
        "kind": mode.kind,
        "deal": mode.public_name(key),
        "rules": rules,
        "needs_start": (needs_start or mode.needs_start) and run is None,
        "in_play": run.key if run and _is_in_play(run) else None,
        "today": today.isoformat(),
        "day_ends_in_ms": (days.ends_at(today) - now) // timedelta(milliseconds=1),
    }


def _is_in_play(run: Run) -> bool:
    """Whether its player is in mid-game: in a daily until its day closes, and in practice for the rest of the day."""
    if run.won_at:
        return False
    if run.day and run.started_at < days.closes_at(run.day):
        return run.in_time
    # Not `active_at`, which a tab renews when it wakes in the morning.
    last_played = run.started_at + timedelta(milliseconds=run.elapsed_ms + run.paused_ms)
    return run.seq > 0 and not days.is_closed(days.day_of(last_played))
