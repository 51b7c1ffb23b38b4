"""The table of a week, a month or a group's season."""

from functools import lru_cache
from typing import Any

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from game.models import Player
from leaderboard.standings.table import PointsRow, PointsTable
from leaderboard.templatetags.boards import name_link

register = template.Library()


@register.inclusion_tag("leaderboard/_points_table.html")
def points_table(table: PointsTable, rows: list[PointsRow], viewer: Player | None) -> dict[str, Any]:
    """The viewer's own row is added if it is not among `rows`. The page needs leaderboard.css and standings.css."""
    own = None if viewer is None or any(row.player_id == viewer.pk for row in rows) else table.row_of(viewer)
    lines = [(row, False) for row in rows]
    if own:
        lines = [(own, False), *lines] if rows and own.rank < rows[0].rank else [*lines, (own, True)]
    is_final, language = table.span.is_final, str(get_language())
    return {
        "table": table,
        # The newest first, so that a phone shows today without scrolling.
        "days": tuple((day, day in table.provisional_days) for day in reversed(table.days_begun)),
        "has_dropped": any(row.dropped for row, _after_gap in lines),
        "has_movement": any(row.movement for row, _after_gap in lines),
        "is_final": is_final,
        "before_the_group": table.members == {} and table.stored is None,
        "body": SafeString("".join(_row(table, row, viewer, is_final, gap, language) for row, gap in lines)),
    }


def _row(
    table: PointsTable, row: PointsRow, viewer: Player | None, is_final: bool, after_gap: bool, language: str
) -> str:
    """In Python, since a template takes several times as long over a month's cells."""
    is_own = viewer is not None and row.player_id == viewer.pk
    classes = " ".join(["you"] * is_own + ["after-gap"] * after_gap)
    marks = _hidden(f"({_('You')})") if is_own else ""
    if is_final and row.rank == 1:
        marks += format_html(' <span class="trophy" role="img" aria-label="{}"></span>', _("Winner"))
    not_counted = _hidden(_("does not count")) if row.dropped else ""
    rank, cells = intcomma(row.rank) if row.rank > 999 else row.rank, []
    for day in reversed(table.days_begun):
        points = row.days.get(day, "")
        text = f"<s>{points}</s>{not_counted}" if day in row.dropped else points
        cells.append(f'<td class="day{" provisional" * (day in table.provisional_days)}">{text}</td>')
    return (
        f'<tr class="{classes}" data-rank="{row.rank}" data-player="{row.player_id}">'
        f'<td class="rank"><span>{rank}</span>{_movement(row.movement, language)}</td>'
        f'<th scope="row">{name_link(row.player_id, row.name)}{marks}</th>'
        f'<td class="num total">{row.points}</td>{"".join(cells)}</tr>'
    )


@lru_cache(1024)
def _movement(places: int | None, _language: str) -> str:
    if not places:
        return ""
    count = abs(places)
    if places > 0:
        words = ngettext("up %(count)d place since yesterday", "up %(count)d places since yesterday", count)
    else:
        words = ngettext("down %(count)d place since yesterday", "down %(count)d places since yesterday", count)
    direction, arrow = ("up", "▲") if places > 0 else ("down", "▼")
    return f'<small class="{direction}" aria-hidden="true">{arrow}{count}</small>{_hidden(words % {"count": count})}'


def _hidden(words: str) -> str:
    return format_html(' <span class="visually-hidden">{}</span>', words)
