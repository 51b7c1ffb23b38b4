"""Deal numbers and days, as people type them and link to them."""

import re
import unicodedata
from datetime import date
from urllib.parse import parse_qs

from django.utils.translation import gettext_lazy as _

from game import days
from game.engine import CLASSIC, LAST_DEAL_NUMBER
from game.refusals import BadRequest, NotFound

NO_SUCH_NUMBER = _("A deal number is a whole number from 1 to 999,999,999.")

_NUMBER = re.compile(r"[0-9]{1,12}|[0-9]{1,3}([,.' _’][0-9]{3}){1,3}")
_DAY = re.compile(r"([0-9]{4})[-/.]([0-9]{1,2})[-/.]([0-9]{1,2})")


def typed_deal(typed: str | int) -> str:
    """The part that names a deal, of a text or a pasted link."""
    query = _query(typed)
    return _clean(next((query[name][0] for name in ("deal", "day") if name in query), str(typed)))


def linked_rules(typed: str | int) -> str | None:
    """The name of the rules that a pasted link asks for. None for a text that is no link."""
    query = _query(typed)
    return query.get("rules", [CLASSIC.name])[0] if query else None


def address_of(key: str, rules: str) -> str:
    """The game page with this deal on its table."""
    return f"/?deal={key}" + ("" if rules == CLASSIC.name else f"&rules={rules}")


def looks_like_day(text: str) -> bool:
    return text.lower() in ("daily", "today") or bool(_DAY.fullmatch(text))


def parse_number(typed: str) -> int:
    text = _clean(typed).removeprefix("#").lstrip()
    number = int(re.sub(r"\D", "", text)) if _NUMBER.fullmatch(text) else 0
    if not 1 <= number <= LAST_DEAL_NUMBER:
        raise BadRequest(NO_SUCH_NUMBER)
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


def _query(typed: str | int) -> dict[str, list[str]]:
    return parse_qs(str(typed).partition("?")[2].partition("#")[0])


def _clean(text: str) -> str:
    return unicodedata.normalize("NFKC", text[:200]).strip()
