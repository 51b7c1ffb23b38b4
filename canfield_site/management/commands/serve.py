import logging
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import connection

from canfield_site import assets
from canfield_site.operations import time_zone
from canfield_site.server import preflight, reloading, supervisor
from canfield_site.settings.environment import cannot_write_in
from game import dailies, days
from game.queries.schema import database_in_use, migrate
from game.realtime.database import OUTAGES, report_outage
from leaderboard.club import setting_up

logger = logging.getLogger(__name__)

MOST_WORKERS = 256


class Command(BaseCommand):
    help = "Migrates, makes sure that today's deal exists, and serves the game through Daphne."
    # They find faults in the code, so only a developer need wait for them.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="default 127.0.0.1; 0.0.0.0 serves the network")
        parser.add_argument("--port", type=int, default=8000, help="default 8000; 0 takes any free port")
        parser.add_argument("--workers", type=int, default=1, help="Daphne processes; more than one needs REDIS_URL")
        parser.add_argument(
            "--reload", action="store_true", help="for development: debug pages, and restart on changes"
        )

    def handle(self, *args: str, **options: Any) -> None:
        host, port, workers = options["host"].strip("[] "), options["port"], options["workers"]
        if not 0 <= port <= 65535:
            raise CommandError(f"There is no port {port}. Give --port a number up to 65535.")
        if not 1 <= workers <= MOST_WORKERS:
            raise CommandError(f"Give --workers a number from 1 to {MOST_WORKERS}.")
        if options["reload"] and workers > 1:
            raise CommandError("--reload runs one worker. Leave out --workers.")
        if options["reload"]:
            self.check()
        preflight.check_data_dir()
        preflight.check_redis(workers)
        preflight.allow_many_sockets()
        listener = preflight.listen(host, port)
        preflight.allow_host(listener, host)
        migrate()
        time_zone.settle()
        time_zone.log()
        setup_path = None
        try:
            setup_path = setting_up.address()
            dailies.ensure(days.today())
        except OUTAGES as error:  # On a full disk all else can still be read, and the server makes the deal later.
            report_outage(error)
        try:
            assets.collect()
        except OSError as error:
            raise cannot_write_in(settings.DATA_DIR, error.strerror) from None
        connection.close()
        logger.info("Games are kept in %s", database_in_use())
        if not settings.CANFIELD_LIMITS:
            logger.warning("CANFIELD_LIMITS is off: no rate limits, connection caps or pace check")

        shown_host = "localhost" if host in ("0.0.0.0", "::", "") else f"[{host}]" if ":" in host else host
        public = f" for {settings.CANFIELD_PUBLIC_URL}/" if settings.CANFIELD_PUBLIC_URL else ""
        origin = f"http://{shown_host}:{listener.getsockname()[1]}"
        lines = [f"Canfield Daily is serving at {origin}/{public}"]
        if setup_path:
            link = (settings.CANFIELD_PUBLIC_URL or origin) + setup_path
            lines.append(f"To set up the club and become its operator, open this link. It works once: {link}")
        if not settings.CANFIELD_PUBLIC_URL and "*" not in settings.ALLOWED_HOSTS:
            lines.append('Only this computer can reach it. For your network: make run ARGS="--host 0.0.0.0"')
        announce = partial(print, "\n".join(lines), flush=True)
        if options["reload"]:
            logger.warning("Debug pages are on, and show the site's settings and code to anyone who can reach it")
            reloading.run(listener, announce)
        elif workers == 1:
            from canfield_site.server import worker  # Importing it installs Twisted's reactor.

            worker.run(listener, announce)
        else:
            try:
                supervisor.supervise(listener, workers, announce)
            except supervisor.WorkerFailed:
                raise CommandError("A worker failed to start. Its error stands above.") from None
