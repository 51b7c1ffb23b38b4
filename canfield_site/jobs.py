"""All recurring work. Each process runs every job; one that only one process should do takes a lease."""

from functools import partial

from canfield_site.wiring import dealer, services
from game import pruning
from game.realtime.jobs import Job

JOBS = [
    *services.bus.jobs(),
    Job(dealer.keep_days_ahead),
    Job(partial(pruning.prune_daily, services)),
]
