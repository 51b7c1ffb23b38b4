"""A group's own page: today, the standings, the race room and the invitation."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import days
from game.addresses import InvitationLink, invitation_link, site_url
from game.club.models import club_of
from game.players.middleware import VisitorRequest
from leaderboard.groups import day, race_room, seasons, standings, summary
from leaderboard.groups.views import access
from leaderboard.models import Membership
from leaderboard.ranking.board import Board

LEADERS = 10
DAY_ROWS = 25


@require_safe
@never_cache
def page(request: VisitorRequest, key: str) -> HttpResponse:
    member = access.member(request, key)
    context = _changing_part(request, member) | {
        "members": len(member.group.member_names()),
        "needs_name": not member.name and request.visitor.has_made_up_name,
        "link": _invitation_link(request, member),
    }
    return render(request, "groups/home.html", context)


@require_safe
@never_cache
def latest(request: VisitorRequest, key: str) -> JsonResponse:
    """The part of the page that changes while it is open."""
    context = _changing_part(request, access.member(request, key))
    return JsonResponse({"html": render_to_string("groups/_latest.html", context, request), "day": days.today()})


@require_safe
@never_cache
def invitation(request: VisitorRequest, key: str) -> HttpResponse:
    member = access.member(request, key)
    if member.group.closed:
        return redirect(member.group)
    context: dict[str, Any] = {"group": member.group, "link": _invitation_link(request, member)}
    context["may_add_season"] = member.acting_role() != Membership.Role.MEMBER and not member.group.seasons.exists()
    return render(request, "groups/invitation.html", context)


@require_POST
def race(request: VisitorRequest, key: str) -> HttpResponse:
    member = access.member(request, key)
    room = race_room.find_or_open(member, request.visitor)
    return redirect(room.address if room else member.group)


def _changing_part(request: VisitorRequest, member: Membership) -> dict[str, Any]:
    group = member.group
    board = Board.of(days.today(), group)
    today = day.of_board(board)
    playing_for = standings.beside(group, today.day, today.placings)
    link = site_url(request, group.get_absolute_url())
    next_season = seasons.coming_or_on(group)
    return {
        "group": group,
        "member": member,
        "organises": member.acting_role() != Membership.Role.MEMBER,
        "room": race_room.find(group),
        "board": board,
        "day": today,
        **_top_of(today, member.player_id),
        "has_begun": any(other.player_id == member.player_id for other in today.trying),
        "has_solved": today.solved_by(member.player_id),
        "standings": playing_for,
        "leaders": playing_for.table.rows(count=LEADERS),
        "next_season": next_season,
        "has_other_seasons": any(one not in (playing_for.season, next_season) for one in group.all_seasons()),
        "summary": summary.write(group, today, playing_for, link, club_of(request).name),
    }


def _top_of(today: day.GroupDay, player_id: int) -> dict[str, Any]:
    """The first rows and the member's own. The board's page has them all."""
    most_unsolved = max(DAY_ROWS - len(today.ranked), 0)
    return {
        "rows": [row for place, row in enumerate(today.ranked) if place < DAY_ROWS or row.player_id == player_id],
        "unsolved": [row for at, row in enumerate(today.unsolved) if at < most_unsolved or row.player_id == player_id],
        "has_more": len(today.ranked) + len(today.unsolved) > DAY_ROWS,
    }


def _invitation_link(request: VisitorRequest, member: Membership) -> InvitationLink:
    return invitation_link(request, member.group.invitation_address())
