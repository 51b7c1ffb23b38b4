"""The rows, bars and times of the leaderboard page."""

from functools import cache, lru_cache
from typing import NamedTuple, Self

from django import template
from django.contrib.humanize.templatetags.humanize import intcomma
from django.urls import reverse
from django.utils.formats import get_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from game import days
from game.models import Player
from game.pages.templatetags.ui import icon
from game.replays.templatetags.durations import as_time
from leaderboard.models import BoardName
from leaderboard.ranking.board import Board, Row, Unsolved
from leaderboard.ranking.comparison import Bar

register = template.Library()

NO_TIME = "–"
# Everyone who opens a board sees nearly the same rows.
ROWS_REMEMBERED = 500


@register.filter
def clock_time(ms: int) -> str:
    """Whole seconds: 3:07, or 1:03:07."""
    return as_time(ms)[:-2]


@register.filter
def gap_time(ms: int) -> str:
    """A close gap needs its thousandths: 0.042 s."""
    if ms >= 60_000:
        return as_time(ms)
    return f"{ms / 1000:.{3 if ms < 1000 else 1}f} s".replace(".", get_format("DECIMAL_SEPARATOR"))


def bar_label(bar: Bar) -> str:
    times = clock_time(bar.from_ms) + ("+" if bar.to_ms is None else f"–{clock_time(bar.to_ms)}")
    return f"{times}: " + ngettext("%(count)d player", "%(count)d players", bar.players) % {"count": bar.players}


class _Look(NamedTuple):
    """All that a row's HTML depends on, beside the row."""

    language: str | None
    board: str
    marks_guests: bool
    has_replays: bool
    has_challenges: bool

    @classmethod
    def of(cls, board: Board) -> Self:
        return cls(get_language(), board.name, board.has_many, days.is_closed(board.day), board.group is not None)


@register.simple_tag
def board_rows(board: Board, rows: list[Row], own_player_id: int | str) -> SafeString:
    """In Python, since a template takes longer over these rows than the database does."""
    look, pairs = _Look.of(board), zip([None, *rows], rows, strict=False)
    gaps = [(row, bool(before and row.rank > before.rank + 1)) for before, row in pairs]
    return SafeString("".join(_ranked(row, look, row.player_id == own_player_id, gap) for row, gap in gaps))


@register.simple_tag
def unsolved_rows(board: Board, rows: list[Unsolved], own_player_id: int | str) -> SafeString:
    look = _Look.of(board)
    return SafeString("".join(_unsolved(row, look, row.player_id == own_player_id) for row in rows))


@lru_cache(ROWS_REMEMBERED)
def _ranked(row: Row, look: _Look, is_own: bool, after_gap: bool) -> str:
    guest, paused, after_hint, you = _marks(look.language)
    time, other = as_time(row.time_ms), NO_TIME if row.other_ms is None else as_time(row.other_ms)
    if look.has_replays:
        time = format_html('<a href="{}">{}</a>', row.replay_path, time)
    marks = guest * (look.marks_guests and not row.registered) + paused * bool(row.pauses)
    marks += after_hint * row.after_hint + (you if is_own else _challenge(look, row))
    return _row(row, marks, _times(look.board, time, other, row.moves, row.tries), is_own=is_own, after_gap=after_gap)


@lru_cache(ROWS_REMEMBERED)
def _unsolved(row: Unsolved, look: _Look, is_own: bool) -> str:
    guest, *_others, you = _marks(look.language)
    marks = guest * (look.marks_guests and not row.registered)
    if row.solved:
        marks += format_html(' <span class="badge">{}</span>', _("solved with a hint"))
    cells = format_html(
        '<td class="num reach" colspan="2"><progress max="52" value="{}" aria-hidden="true"></progress>'
        '<span class="visually-hidden">{}: </span><span>{}</span></td><td class="minor" colspan="2"></td>',
        *(row.home, _("Cards home"), _("%(cards)s of 52") % {"cards": row.home}),
    )
    return _row(row, marks + (you if is_own else _challenge(look, row)), cells, is_own=is_own)


@register.simple_tag
def blank_board_row() -> SafeString:
    """For rows.js, which fills each `data-field` from a pushed row, and drops each `data-if` that does not hold."""
    return SafeString(f"<tr>{_who('', name_link(0, ''), ''.join(_marks(get_language())))}{_times(BoardName.BEST)}</tr>")


@register.simple_tag
def player_link(player: Player) -> SafeString:
    """A name as every board writes it."""
    guest = _marks(get_language())[0] * player.is_guest
    return SafeString(name_link(player.pk, player.name) + guest)


def name_link(player_id: int, name: str) -> str:
    address = Player.address_of(player_id)
    return f'<a class="player-link" href="{address}"><bdi data-field="name">{escape(name)}</bdi></a>'


@cache
def _marks(_language: str) -> tuple[str, str, str, str]:
    return (
        format_html(' <span class="badge" data-if="guest">{}</span>', _("guest")),
        format_html(' <span class="badge" data-if="pauses">{}</span>', _("paused")),
        format_html(' <span class="badge" data-if="after_hint">{}</span>', _("after a hint")),
        format_html(' <span class="visually-hidden" data-if="own">({})</span>', _("You")),
    )


def _challenge(look: _Look, row: Row | Unsolved) -> str:
    """A button of the form in _day_table.html."""
    if not look.has_challenges:
        return ""
    return format_html(
        '<button class="challenge" id="challenge-{0}" form="challenge" formaction="{1}" title="{2}" aria-label="{2}">'
        "{3}</button>",
        row.player_id,
        reverse("challenge-player", args=[row.player_id]),
        _("Challenge %(name)s") % {"name": row.name},
        icon("duel"),
    )


def _row(row: Row | Unsolved, marks: str, cells: str, *, is_own: bool, after_gap: bool = False) -> str:
    classes = " ".join(["you"] * is_own + ["after-gap"] * after_gap)
    who = _who(intcomma(row.rank) if row.rank > 999 else row.rank, name_link(row.player_id, row.name), marks)
    return f'<tr class="{classes}" data-rank="{row.rank}" data-player="{row.player_id}">{who}{cells}</tr>'


def _who(rank: int | str, name: str, marks: str) -> str:
    return f'<td class="rank"><span data-field="rank">{rank}</span></td><th scope="row">{name}{marks}</th>'


def _times(board: str, time: str = "", other: str = "", moves: int = 0, tries: int = 0) -> str:
    """Best time comes first, whichever sorts the table."""
    times = [
        f'<td class="num time" data-field="time">{time}</td>',
        f'<td class="num other" data-field="other">{other}</td>',
    ]
    return "".join(times if board == BoardName.BEST else reversed(times)) + (
        f'<td class="num minor" data-field="moves">{moves}</td><td class="num minor" data-field="tries">{tries}</td>'
    )
