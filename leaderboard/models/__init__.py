from leaderboard.models.closed_days import ClosedDay as ClosedDay
from leaderboard.models.departures import Departure as Departure
from leaderboard.models.groups import Contestant, Group, Membership, Removal, Season
from leaderboard.models.names import AccountName, ListedWord
from leaderboard.models.renames import ImposedName as ImposedName
from leaderboard.models.reports import Report
from leaderboard.models.results import BoardName, Entry, Result, Tally
from leaderboard.models.summaries import Summary as Summary
from leaderboard.models.winners import Winners

__all__ = [
    "AccountName",
    "BoardName",
    "Contestant",
    "Entry",
    "Group",
    "ListedWord",
    "Membership",
    "Removal",
    "Report",
    "Result",
    "Season",
    "Tally",
    "Winners",
]
