from game.realtime.bus import Bus
from game.realtime.database import Readers
from game.realtime.jobs import Job
from game.realtime.lookups import QuickReads
from game.realtime.open_sockets import OpenSockets
from game.realtime.scheduler import Scheduler
from game.realtime.writer import Writer


class Services:
    """What a process's sockets and background jobs share. Nothing runs until it is used, or the scheduler starts."""

    def __init__(self, writer: Writer, scheduler: Scheduler, bus: Bus) -> None:
        self.writer, self.scheduler, self.bus = writer, scheduler, bus
        self.read, self.write = Readers(writer.giving_way).read, writer.write
        self.read_quickly = QuickReads(self.read).read
        self.sockets = OpenSockets(bus, scheduler)

    def add_jobs(self, jobs: list[Job]) -> None:
        """Before the scheduler starts."""
        self.scheduler.jobs += jobs
        for job in jobs:
            for topic in job.woken_by:
                self.bus.listen(topic, job.wake)
