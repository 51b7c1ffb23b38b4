"""Which deal the game page puts on the table. Nothing here starts a run or a clock."""

from datetime import timedelta
from typing import TypedDict

from game import clock, days, deals, modes
from game.engine import CLASSIC
from game.models import Player
from game.modes import Mode
from game.refusals import BadRequest
from game.runs.finding import current_run, latest_run


class Offer(TypedDict):
    kind: str
    deal: int | str
    rules: str
    needs_start: bool
    today: str
    day_ends_in_ms: int


def asked_deal(typed: str) -> tuple[Mode, str]:
    """The deal that a person typed or linked to. Raises a Refusal."""
    mode, key = modes.find(typed)
    if mode.why_not_on_game_page:
        raise BadRequest(mode.why_not_on_game_page)
    return mode, key


def asked_game(typed: str, rules: str | None) -> tuple[Mode, str, str]:
    """A deal with the name of its rules. A pasted link has its own. Raises a Refusal."""
    mode, key = asked_deal(typed)
    return mode, key, mode.rules_named(deals.linked_rules(typed) or rules or None).name


def deal_to_resume(player: Player | None) -> tuple[Mode, str, str]:
    """The game that the player left unfinished, or else the deal of the day."""
    run = current_run(player)
    return (modes.of(run), run.deal, run.rules) if run and run.won_at is None else (*modes.find("today"), CLASSIC.name)


def offer(player: Player | None, mode: Mode, key: str, rules: str, *, needs_start: bool = False) -> Offer:
    now = clock.now()
    today = days.day_of(now)
    return {
        "kind": mode.kind,
        "deal": mode.public_name(key),
        "rules": rules,
        "needs_start": (needs_start or mode.needs_start) and latest_run(player, key, rules) is None,
        "today": today.isoformat(),
        "day_ends_in_ms": (days.ends_at(today) - now) // timedelta(milliseconds=1),
    }
