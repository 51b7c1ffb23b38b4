"""The `canfield` command, which is also `python manage.py`."""

import argparse
import os
import sys
from importlib import import_module
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError
from dotenv.parser import parse_stream

from canfield_site.server import interpreter


def main() -> None:
    interpreter.collect_seldom()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canfield_site.settings")
    parser = argparse.ArgumentParser(prog="canfield", add_help=False, allow_abbrev=False)
    parser.add_argument("--env-file", type=Path)
    options, arguments = parser.parse_known_args()
    try:
        if options.env_file:
            os.environ.update(read_variables(options.env_file.expanduser()))
        # Django would put off a faulty setting until it can show it as a traceback.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line([sys.argv[0], *arguments])
    except ImproperlyConfigured as error:
        sys.exit(f"canfield: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).strip().splitlines()[0]
        where = "DATABASE_URL and that its server runs" if os.environ.get("DATABASE_URL") else "CANFIELD_DATA_DIR"
        sys.exit(f"canfield: The database cannot be used ({reason}). Check {where}.")


def read_variables(path: Path) -> dict[str, str]:
    """Expands nothing. A line that is skipped could name the database, so a faulty one is an error."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            lines = list(parse_stream(file))
    except (OSError, UnicodeError) as error:
        raise ImproperlyConfigured(f"Cannot read {path}: {getattr(error, 'strerror', 'it is not UTF-8')}.") from None
    for line in lines:
        if line.error or (line.key and line.value is None):
            raise ImproperlyConfigured(f"Line {line.original.line} of {path} is not of the form NAME=value.")
    return {line.key: line.value or "" for line in lines if line.key}
