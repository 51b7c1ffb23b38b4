"""Naming deals. A deal's key is its number ("4210"), its day ("2026-12-24") or its race ("race-…")."""

import re
import unicodedata
from datetime import date
from typing import NamedTuple
from urllib.parse import parse_qs

from django.utils.translation import gettext_lazy as _

from game import days
from game.clock import Instant
from game.engine import LAST_DEAL_NUMBER, Deck
from game.refusals import BadRequest, NotFound

RACE_PREFIX = "race-"

_NUMBER = re.compile(r"[0-9]{1,12}|[0-9]{1,3}([,.' _’][0-9]{3}){1,3}")
_DAY = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")
_RACE = re.compile(RACE_PREFIX + r"[A-Za-z0-9_-]{1,26}")


class Deal(NamedTuple):
    """What a first run starts from. A race brings its own clock and time limit."""

    deck: Deck
    clock_start: Instant | None = None
    time_limit_ms: int | None = None


def parse_deal(typed: str | int) -> str:
    """The key of a deal as people write it: `4210`, `#4,210`, a date, `daily`, or a pasted link to one of those."""
    text = _clean(_from_link(str(typed)))
    if _RACE.fullmatch(text):
        return text
    if text.lower() in ("daily", "today") or _DAY.fullmatch(text):
        return parse_day(text).isoformat()
    return str(parse_number(text))


def parse_number(typed: str) -> int:
    text = _clean(typed).removeprefix("#").lstrip()
    number = int(re.sub(r"\D", "", text)) if _NUMBER.fullmatch(text) else 0
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise BadRequest(_("A deal number is a whole number from 1 to 999,999,999."))
    return number


def parse_date(typed: str) -> date:
    """Any date, the future included."""
    text = _clean(typed)
    if text.lower() in ("daily", "today"):
        return days.today()
    match = _DAY.fullmatch(text)
    try:
        if match:
            return date(*map(int, match.groups()))
    except ValueError:
        pass
    raise BadRequest(_("That is not a date. Write it as year-month-day, like 2026-12-24."))


def parse_day(typed: str) -> date:
    """A day that has a deal to play."""
    day = parse_date(typed)
    if day > days.today():
        raise NotFound(_("That day has not begun yet."))
    if day < days.FIRST_DAY:
        raise NotFound(_("The daily deals go back to the year 2000."))
    return day


def is_race(key: str) -> bool:
    return key.startswith(RACE_PREFIX)


def day_of_deal(key: str) -> date | None:
    return date.fromisoformat(key) if _DAY.fullmatch(key) else None


def public_name(key: str) -> int | str:
    """The deal as the protocol names it."""
    return int(key) if key.isdigit() else key


def _clean(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:200]).strip()


def _from_link(text: str) -> str:
    query = parse_qs(text.partition("?")[2].partition("#")[0])
    return next((query[name][0] for name in ("deal", "day") if name in query), text)
