from game.models.daily import DailyDeal
from game.models.device import Device as Device
from game.models.device import DeviceCode as DeviceCode
from game.models.device import SignOutNote as SignOutNote
from game.models.ending import SocketEnding as SocketEnding
from game.models.lease import Lease
from game.models.outage import Heartbeat as Heartbeat
from game.models.outage import Outage as Outage
from game.models.player import Player
from game.models.receipt import FormReceipt as FormReceipt
from game.models.run import JournalPage, Run

__all__ = ["DailyDeal", "JournalPage", "Lease", "Player", "Run"]
