"""What Today shows a player. Its lists come as words and links, so that the page can keep them for offline use."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import clock, days
from game.models import Player
from game.pages.offers import Offer
from game.players.middleware import VisitorRequest
from game.replays.templatetags.durations import as_time
from leaderboard import streaks
from leaderboard.day_result import DayResult, results_on
from leaderboard.groups import standings
from leaderboard.models import Group
from leaderboard.ranking import past_days
from leaderboard.ranking.board import Board, Row
from leaderboard.statistics import wins
from leaderboard.views.selection import own_groups
from leaderboard.waiting import waiting_for


class Link(NamedTuple):
    text: str
    link: str
    icon: str
    at: datetime | None = None
    detail: str = ""

    def as_json(self) -> dict[str, Any]:
        in_ms = self.at and (self.at - clock.now()) // timedelta(milliseconds=1)
        return {"text": self.text, "detail": self.detail, "link": self.link, "icon": self.icon, "in_ms": in_ms}


def describe_today(request: VisitorRequest, offer: Offer, site_boards: list[Board]) -> dict[str, Any]:
    """Takes yesterday's board and today's."""
    player, day = request.visitor.player, site_boards[-1].day
    results = results_on(site_boards, player)
    result = results.get(day)
    game: str | None
    if offer["deal"] == offer["today"] and not offer["needs_start"]:
        game = "playing" if offer["in_play"] else "won"
    else:
        game = result and ("won" if result.solved else "playing")
    streak = wins.daily_streak(player, streaks.zone_of(request))
    is_new = not (game or streak.longest)
    return {
        "date": day,
        "is_new": is_new,
        "game": game,
        "result": result and result._asdict(),
        "streak": streak.current,
        "sections": [
            {"title": title, "rows": [link.as_json() for link in links]}
            for title, links in (_sections(request, player, site_boards, results, is_new=is_new) if player else ())
            if links
        ],
    }


def _sections(
    request: VisitorRequest, player: Player, boards: list[Board], results: dict[date, DayResult], *, is_new: bool
) -> Iterator[tuple[str, list[Link]]]:
    group = next(iter(own_groups(request)), None)
    yesterday = boards[0].day
    if group:
        placings = past_days.placings_today(group.remember_roster())
        playing_for = standings.beside(group, boards[-1].day, placings)
        yield group.name, [_group_day(player, group, placings), *_season(player, playing_for)]
    if group or not is_new:
        winners = past_days.winners([yesterday], group).values() if group else boards[0].rows(count=1)
        yield _("Yesterday"), list(_yesterday(player, yesterday, group, results.get(yesterday), winners))
    yield _("Waiting for you"), [Link(*waiting) for waiting in waiting_for(player)]
    if not (group or is_new):
        invitation = _("A board of your own, for friends or colleagues")
        yield _("Groups"), [Link(_("New group"), reverse("groups"), "users", detail=invitation)]


def _group_day(player: Player, group: Group, placings: past_days.Placings) -> Link:
    names, count = group.member_names(), len(placings.ranked) + len(placings.below)
    if not count:
        return Link(_("Nobody has played yet"), group.get_absolute_url(), "users", detail=_("You can be the first"))
    counts = {"count": count, "members": len(names)}
    text = ngettext("%(count)s of %(members)s has played", "%(count)s of %(members)s have played", count) % counts
    rank, leader = placings.rank_of(player.pk), names.get(placings.leader, "")
    if rank is None:
        detail = _("%(name)s is in the lead") % {"name": leader}
    elif rank == 1:
        detail = _("You are in the lead")
    else:
        detail = _("You are in place %(rank)s, and %(name)s leads") % {"rank": rank, "name": leader}
    return Link(text, group.get_absolute_url(), "users", detail=detail)


def _season(player: Player, playing_for: standings.GroupStandings) -> Iterator[Link]:
    if own := playing_for.table.row_of(player):
        words = _("Season: place %(rank)s of %(of)s") if playing_for.season else _("Week: place %(rank)s of %(of)s")
        text = words % {"rank": own.rank, "of": playing_for.table.total}
        yield Link(text, playing_for.address, "chart", detail=_points(own.points))


def _yesterday(
    player: Player, day: date, group: Group | None, own: DayResult | None, winners: Iterable[Row | past_days.Winner]
) -> Iterator[Link]:
    if own:
        cards = ngettext("%(count)s card home", "%(count)s cards home", own.home)
        text = _("You solved it") if own.solved else cards % {"count": own.home}
        if days.is_closed(day):
            detail = _points(own.points) + " · " + _("See your review")
            yield Link(text, f"/review/{day}/", "hint", detail=detail)
        else:
            yield Link(text, f"/?day={day}", "hint", days.closes_at(day), _("Your review opens soon"))
    for winner in winners:
        text = _("You won the day") if winner.player_id == player.pk else _("%(name)s won") % {"name": winner.name}
        address = reverse("leaderboard-of", args=[day]) + (f"?group={group.key}" if group else "")
        yield Link(text, address, "trophy", detail=as_time(winner.time_ms))


def _points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count) % {"count": count}
