from leaderboard.models.groups import Group, Membership
from leaderboard.models.names import AccountName
from leaderboard.models.results import BoardName, Entry, Result, Tally

__all__ = ["AccountName", "BoardName", "Entry", "Group", "Membership", "Result", "Tally"]
