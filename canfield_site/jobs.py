"""All recurring work. Each process runs every job; one that only one process should do takes a lease."""

from functools import partial

from canfield_site.wiring import admission, dealer, services
from game import pruning
from game.club.members import ADMISSION_TOPIC
from game.realtime.jobs import Job
from leaderboard.accounts import departures

JOBS = [
    *services.bus.jobs(),
    Job(dealer.keep_days_ahead),
    Job(partial(pruning.prune_daily, services)),
    Job(admission.check_open_sockets, woken_by=[ADMISSION_TOPIC]),
    Job(partial(departures.finish_deserted, services), woken_by=[departures.TOPIC]),
]
