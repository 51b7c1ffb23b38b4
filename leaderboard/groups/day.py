"""How each member of a group did on one daily. It holds times and counts of cards, and nothing of the deal."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.utils.functional import cached_property

from game import days
from leaderboard.models import BoardName
from leaderboard.ranking.board import Board, Row, Unsolved
from leaderboard.ranking.past_days import Placings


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
    # The others who have played, the furthest first.
    unsolved: list[Unsolved]
    # They have opened the deal, and have no card home that counts.
    begun: list[Member]
    absent: list[Member]

    @property
    def placings(self) -> Placings:
        below = [(row.player_id, row.home, row.solved) for row in self.unsolved]
        return Placings([row.player_id for row in self.ranked], below)

    @cached_property
    def hinted(self) -> list[Member]:
        """Won in time, but off this board for a hint."""
        return [Member(row.player_id, row.name) for row in self.unsolved if row.solved]

    @cached_property
    def trying(self) -> list[Member]:
        return [Member(row.player_id, row.name, row.home) for row in self.unsolved if not row.solved] + self.begun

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


def of_board(board: Board) -> GroupDay:
    has_begun = board.yet_to_play
    others = sorted((Member(pk, board.members[pk]) for pk in has_begun), key=lambda member: member.name.casefold())
    return GroupDay(
        board.day,
        board.name,
        board.rows(count=board.total),
        board.unsolved(count=board.played),
        begun=[member for member in others if has_begun[member.player_id]],
        absent=[member for member in others if not has_begun[member.player_id]],
    )
