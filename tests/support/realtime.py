import asyncio

from game.realtime.bus import Bus
from game.realtime.scheduler import Scheduler
from game.realtime.services import Services
from game.realtime.writer import Writer
from tests.support.waiting import wait_for


def own_services(layer=None):
    """A writer, a scheduler and a bus that nothing else uses. Two with one layer are like two workers."""
    writer = Writer()
    scheduler = Scheduler(writer)
    services = Services(writer, scheduler, Bus(scheduler, layer))
    services.add_jobs(services.bus.jobs())
    return services


async def until(condition):
    await asyncio.to_thread(wait_for, condition)
