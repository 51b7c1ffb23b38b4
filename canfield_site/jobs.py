"""All recurring work. Each process runs every job; one that only one process should do takes a lease."""

from datetime import timedelta
from functools import partial

from canfield_site.wiring import services
from game import pruning
from game.realtime.jobs import Job

JOBS = [
    Job(partial(pruning.prune_daily, services), every=timedelta(hours=1)),
]
