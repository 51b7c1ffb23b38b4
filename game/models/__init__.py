from game.models.daily import DailyDeal
from game.models.lease import Lease
from game.models.outage import Outage as Outage
from game.models.player import Player
from game.models.run import JournalPage, Run

__all__ = ["DailyDeal", "JournalPage", "Lease", "Player", "Run"]
