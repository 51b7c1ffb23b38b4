"""Standings as CSV.

A spreadsheet splits at the list separator of its own language, and needs the byte order mark to read UTF-8. There is
no `sep=` line: it makes Excel ignore that mark, and other readers take it for a row.
"""

import csv
import io
import re
import unicodedata
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.dates import MONTHS, MONTHS_3
from django.utils.formats import get_format
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from game.refusals import BadRequest
from leaderboard.standings.points import SheetLine
from leaderboard.standings.table import PointsTable

SEPARATORS = {"comma": ",", "semicolon": ";"}

_FORMULA_STARTS = ("=", "+", "-", "@", "#", "\t", "\r")
# A spreadsheet that splits at the other separator begins a cell in the middle of a name.
_FORMULA_INSIDE = re.compile(r'([,;\t])(?=[\s"]*[=+\-@])')
_TRUTH_VALUES = {"true", "false", "waar", "onwaar"}
_NUMBER_OR_DATE = re.compile(r"[\w\s.,:/%$€£+-]+|\([\d\s.,$€£]+\)")
_LETTERS = re.compile(r"[^\W\d]+")


def csv_response(request: HttpRequest, table: PointsTable, lines: list[SheetLine], filename: str) -> HttpResponse:
    """Separated as the request's language has it, unless its `separator` says otherwise. Raises a Refusal."""
    text, names = io.StringIO(), table.names_in(lines)
    columns = [(day - table.span.first).days for day in table.days_begun]
    writer = csv.writer(text, delimiter=_separator(request))
    writer.writerow([_("Rank"), _("Name"), _("Points"), *table.days_begun])
    writer.writerows(
        [line.rank, as_text(names[line.player]), line.points, *(line.by_day[column] or "" for column in columns)]
        for line in lines
        if line.player in names
    )
    headers = {"Content-Disposition": content_disposition_header(True, f"{filename}.csv") or ""}
    return HttpResponse(text.getvalue().encode("utf-8-sig"), content_type="text/csv; charset=utf-8", headers=headers)


def as_text(name: str) -> str:
    """Puts an apostrophe before what a spreadsheet would take for a formula, a number, a date or a truth value."""
    plain = unicodedata.normalize("NFKC", name).strip(" ").casefold()
    is_value = (
        any(map(str.isdigit, plain))
        and _NUMBER_OR_DATE.fullmatch(plain)
        and _words_in_values().issuperset(_LETTERS.findall(plain))
    )
    mark = "'" if is_value or plain.startswith(_FORMULA_STARTS) or plain in _TRUTH_VALUES else ""
    return mark + _FORMULA_INSIDE.sub(r"\1'", name)


def _separator(request: HttpRequest) -> str:
    asked = request.GET.get("separator", "").strip().lower()
    if asked and asked not in SEPARATORS:
        raise BadRequest(_("There are two separators: comma and semicolon."))
    return SEPARATORS.get(asked) or (";" if get_format("DECIMAL_SEPARATOR") == "," else ",")


@cache
def _words_in_values() -> frozenset[str]:
    """As in 1e5, 5 pm and Jan 2."""
    words = {"e", "t", "a", "p", "am", "pm", "sept", "mrt"}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            words.update(str(month).casefold() for month in (*MONTHS.values(), *MONTHS_3.values()))
    return frozenset(words)
