"""How each member of a group did on one daily. It holds times and counts of cards, and nothing of the deal."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from game import days
from game.models import Player
from leaderboard import limits
from leaderboard.models import BoardName, Group, Result
from leaderboard.ranking.board import Board, Row


class Member(NamedTuple):
    player_id: int
    name: str
    cards_home: int = 0


@dataclass(frozen=True)
class GroupDay:
    """Every member of that day who is not banned is in exactly one of the lists."""

    day: date
    board: str
    ranked: list[Row]
    # Won in time, but off this board for a hint.
    hinted: list[Member]
    # The furthest first. A held or hidden win adds nothing to `cards_home`.
    trying: list[Member]
    absent: list[Member]

    def solved_by(self, player_id: int) -> bool:
        return player_id in [row.player_id for row in self.ranked] + [member.player_id for member in self.hinted]

    @property
    def board_label(self) -> str:
        return str(BoardName(self.board).label)

    @property
    def is_over(self) -> bool:
        return self.day < days.today()

    @property
    def is_closed(self) -> bool:
        return days.is_closed(self.day)


def read(group: Group, day: date, board_name: str, *, accounts_only: bool = False) -> GroupDay:
    board = Board(day, board_name, accounts_only, group)
    ranked = board.rows(count=limits.MEMBERS_PER_GROUP)
    solved, furthest = set(), defaultdict[int, int](int)
    for player_id, home, status in board.runs().values_list("player", "most_home", "result__status"):
        if status == Result.Status.ACCEPTED:
            solved.add(player_id)
        furthest[player_id] = max(furthest[player_id], 0 if status else home)

    names = group.member_names(day)
    listed = Player.objects.filter(pk__in=names, banned=False).exclude(pk__in=[row.player_id for row in ranked])
    if accounts_only:
        listed = listed.filter(user__isnull=False)
    unranked = set(listed.values_list("pk", flat=True))
    members = sorted(
        (Member(pk, name, 0 if pk in solved else furthest.get(pk, 0)) for pk, name in names.items() if pk in unranked),
        key=lambda member: member.name.casefold(),
    )
    trying = [member for member in members if member.player_id in furthest and member.player_id not in solved]
    return GroupDay(
        day,
        board_name,
        ranked,
        hinted=[member for member in members if member.player_id in solved],
        trying=sorted(trying, key=lambda member: -member.cards_home),
        absent=[member for member in members if member.player_id not in furthest],
    )
