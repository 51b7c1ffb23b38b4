"""The standings of a week or a month: the page, and the API with its CSV. docs/protocol.md describes them."""

from dataclasses import dataclass, replace
from typing import Any, Self

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game import days
from game.addresses import site_url
from game.players.middleware import VisitorRequest
from game.refusals import BadRequest
from leaderboard import limits
from leaderboard.models import BoardName, Group
from leaderboard.ranking.board import PAGE_ROWS
from leaderboard.standings.periods import Period
from leaderboard.standings.spreadsheet import csv_response
from leaderboard.standings.table import PointsRow, PointsTable
from leaderboard.views.selection import asked, board_asked, group_asked, groups_and_asked, page_asked, query_of


@dataclass(frozen=True)
class Choice:
    """Which standings a request asks for."""

    period: Period
    board: str = BoardName.FIRST
    group: Group | None = None
    page: int = 1

    @classmethod
    def of(cls, request: VisitorRequest, period: str) -> Self:
        """Raises a Refusal."""
        board, page = board_asked(request, BoardName.FIRST), page_asked(request)
        return cls(Period.parse(period), board, group_asked(request), page)

    @cached_property
    def table(self) -> PointsTable:
        return PointsTable.of_period(self.period, self.board, self.group and self.group.remember_roster())

    def last_page(self, size: int = PAGE_ROWS) -> int:
        return max(-(-self.table.total // size), 1)

    def rows(self, page: int) -> list[PointsRow]:
        return self.table.rows((page - 1) * PAGE_ROWS)

    def address(self, route: str = "period", **more: str) -> str:
        board = self.board != BoardName.FIRST and self.board
        query = query_of(board=board, group=self.group and self.group.key, page=self.page > 1 and self.page, **more)
        return reverse(route, args=[self.period]) + query


@require_safe
@never_cache
def api(request: VisitorRequest, period: str) -> HttpResponse:
    if asked(request, "format") not in ("", "json", "csv"):
        raise BadRequest(_("There are two formats: json and csv."))
    choice = Choice.of(request, period)
    if asked(request, "format") == "csv":
        return _spreadsheet(request, choice)
    table, following = choice.table, replace(choice, page=choice.page + 1)
    own = table.row_of(request.visitor.player)
    return JsonResponse(
        {
            "period": str(choice.period),
            "board": choice.board,
            "best_days": table.span.best_days,
            "closed": table.span.is_final,
            "provisional": table.provisional_days,
            "total": table.total,
            "results": [row.as_json() for row in choice.rows(choice.page)],
            "you": own and own.as_json(),
            "next": site_url(request, following.address("api-standings")) if choice.page < choice.last_page() else None,
        }
    )


def _spreadsheet(request: VisitorRequest, choice: Choice) -> HttpResponse:
    limits.SPREADSHEETS_PER_ADDRESS.spend(request.visitor.address)
    among = slugify(choice.group.name) if choice.group else ""
    parts = ["canfield", among, choice.period, choice.board, choice.page > 1 and choice.page]
    lines = choice.table.sheet.lines((choice.page - 1) * limits.ROWS_PER_SPREADSHEET, limits.ROWS_PER_SPREADSHEET)
    response = csv_response(request, choice.table, lines, "-".join(map(str, filter(None, parts))))
    if choice.page < choice.last_page(limits.ROWS_PER_SPREADSHEET):
        following = replace(choice, page=choice.page + 1)
        address = following.address("api-standings", format="csv", separator=asked(request, "separator"))
        response["Link"] = f'<{site_url(request, address)}>; rel="next"'
    return response


@require_safe
@never_cache
def page(request: VisitorRequest, period: str) -> HttpResponse:
    """A group's has only the group's own board."""
    (groups, group), player = groups_and_asked(request), request.visitor.player
    board = board_asked(request, BoardName.FIRST)
    choice = Choice(Period.parse(period), BoardName.FIRST if group else board, group, page_asked(request))
    table, last_page = choice.table, choice.last_page()
    number, top = min(choice.page, last_page), replace(choice, page=1)

    def link(**changes: Any) -> str:
        return replace(top, **changes).address()

    earlier, later = choice.period.earlier, choice.period.later
    context = {
        "period": choice.period,
        "table": table,
        "rows": choice.rows(number),
        "group": choice.group,
        "board_name": choice.board,
        "earlier": earlier and link(period=earlier),
        "later": later and link(period=later),
        "boards": [] if group else [(name, link(board=name)) for name in (BoardName.FIRST, BoardName.BEST)],
        "everyone": link(group=None),
        "groups": [(own_group, link(group=own_group, board=BoardName.FIRST)) for own_group in groups],
        "page": number,
        "last_page": last_page,
        "previous_page": number > 1 and link(page=number - 1),
        "next_page": number < last_page and link(page=number + 1),
        "spreadsheet": top.address("api-standings", format="csv"),
        "spreadsheet_rows": table.total > limits.ROWS_PER_SPREADSHEET and limits.ROWS_PER_SPREADSHEET,
        "can_score": later is None and not ((own := table.row_of(player)) and days.today() in own.days),
        "watched_day": min(choice.period.last, days.today()),
    }
    return render(request, "leaderboard/period.html", context)
