"""What a group adds to the leaderboard's page."""

from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game import days
from game.addresses import site_url
from game.club.models import club_of
from game.models import Player
from leaderboard import limits
from leaderboard.groups import day, queries, standings, summary
from leaderboard.models.roster import told_apart
from leaderboard.ranking.board import Board
from leaderboard.templatetags.boards import name_link

register = template.Library()


@register.inclusion_tag("groups/_beside_board.html", takes_context=True)
def rest_of_group(context: template.Context, board: Board) -> dict[str, Any]:
    """The members who have not played, and the day's summary."""
    group, request = board.group, context["request"]
    assert group is not None
    its_day = day.of_board(board)
    if its_day.is_closed and (days.today() - board.day).days == 1:
        text = f"{summary.next_morning(group, its_day)}\n\n{site_url(request, '/')}"
    else:
        link = site_url(request, group.get_absolute_url())
        playing_for = standings.beside(group, board.day, its_day.placings)
        text = summary.write(group, its_day, playing_for, link, club_of(request).name)
    return {"request": request, "day": its_day, "summary": text}


@register.simple_tag
def name_items(people: list[day.Member], viewer: Player) -> SafeString:
    you = format_html(' <span class="visually-hidden">({})</span>', _("You"))
    items = (f"<li>{name_link(one.player_id, one.name)}{you * (one.player_id == viewer.pk)}</li>" for one in people)
    return SafeString("".join(items))


@register.simple_tag
def fellow_members(player: Player | None) -> list[tuple[int, str]]:
    """Those of the player's groups who were here last, by the names that they have there."""
    if player is None or player.banned:
        return []
    names = told_apart(
        row[1:] for row in sorted(queries.latest_fellows(player.pk, count=limits.MEMBERS_TO_CHOOSE_FROM))
    )
    return sorted(names.items(), key=lambda member: member[1].casefold())
