"""The process behind `Forks`. It loads the site's code, but builds none of its parts and opens no database.

A fork reads the settings for itself. If one that the loaded code has read differs, it starts afresh as a new process.
"""

import ast
import gc
import json
import os
import runpy
import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from unittest import mock

import django
from django.conf import settings
from django.core import checks
from django.db import connections
from django.db.migrations.loader import MigrationLoader
from django.template.loader import get_template
from django.utils import translation
from django.utils.functional import empty

ROOT = Path(__file__).parents[2]
# These build a process's own parts, so each fork runs them. Only what they import is loaded here.
BUILDERS = ["canfield_site.wiring", "canfield_site.urls", "canfield_site.jobs", "canfield_site.asgi"]
# Not daphne.server, which opens an event loop.
IMPORTED_LATER = """
    autobahn.twisted.websocket twisted.internet.asyncioreactor twisted.internet.endpoints twisted.web.http
    canfield_site.cli canfield_site.management.commands.migrate canfield_site.management.commands.serve
    canfield_site.storage.postgresql.base channels_redis.pubsub django.core.management.commands.shell
    leaderboard.urls limits.aio.storage psycopg_pool tests.support.shortcuts
""".split()  # noqa: SIM905
# A fork applies these again.
RENEWED = {"DATABASES", "LOGGING"}


def load_site():
    with mock.patch("canfield_site.apps.SiteConfig.ready"):
        django.setup()
    for builder in BUILDERS:
        for statement in ast.parse(Path(find_spec(builder).origin).read_text()).body:
            if isinstance(statement, ast.ImportFrom) and statement.module not in BUILDERS:
                __import__(statement.module, fromlist=[alias.name for alias in statement.names])
    for module in (*IMPORTED_LATER, *(f"game.{urls.parent.name}.urls" for urls in ROOT.glob("game/*/urls.py"))):
        import_module(module)
    MigrationLoader(None)
    # Each command checks the models, which fills their caches.
    checks.run_checks(tags=[checks.Tags.models])
    import_module("canfield_site.assets").version()
    for template in (ROOT / "templates").rglob("*.html"):
        get_template(str(template.relative_to(ROOT / "templates")))
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            translation.gettext("")
    assert not sys.modules.keys() & BUILDERS


def answer_until_forked():
    """Returns only in a fork, with the script that it is to run."""
    for request in map(json.loads, sys.stdin):
        if "poll" in request:
            ended, status = os.waitpid(request["poll"], os.WNOHANG)
            answer = os.waitstatus_to_exitcode(status) if ended else None
        elif not (answer := os.fork()):
            return request["start"]
        print(json.dumps(answer), flush=True)
    sys.exit()


def forget_settings():
    """Gives those that were read, which Django keeps on its settings object."""
    read = {name: value for name, value in vars(settings).items() if name.isupper() and name not in RENEWED}
    settings._wrapped = empty
    for name in [name for name in sys.modules if name.startswith("canfield_site.settings")]:
        del sys.modules[name]
    del connections["default"], connections.settings
    connections._settings = None
    return read


def run_script(argv, environment, folder, outputs):
    for number, (name, mode) in enumerate(zip([os.devnull, *outputs], "raa", strict=True)):
        with Path(name).open(mode) as file:
            os.dup2(file.fileno(), number)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.modules["sitecustomize"].follow_environment()
    for shortcut in environment.get("TEST_SHORTCUTS", "").split():
        getattr(sys.modules["tests.support.shortcuts"], shortcut)()
    read = forget_settings()

    def finish_setup(setup=django.setup):
        if any(getattr(settings, name, None) != value for name, value in read.items()):
            os.execve(sys.executable, [sys.executable, *argv], environment)
        django.setup = setup
        setup()
        django.apps.apps.get_app_config("canfield_site").ready()

    django.setup, sys.argv = finish_setup, argv
    runpy.run_path(argv[0], run_name="__main__")


if __name__ == "__main__":
    # Imports make much that stays and little garbage.
    gc.set_threshold(100_000)
    load_site()
    gc.freeze()
    run_script(**answer_until_forked())
