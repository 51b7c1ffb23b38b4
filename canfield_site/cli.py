"""The `canfield` command, which is also `python manage.py`."""

import os
import sys
from importlib import import_module

from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import DatabaseError


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canfield_site.settings")
    try:
        # Django would put off a faulty setting until it can show it as a traceback.
        import_module(os.environ["DJANGO_SETTINGS_MODULE"])
        execute_from_command_line(sys.argv)
    except ImproperlyConfigured as error:
        sys.exit(f"canfield: {error}")
    except DatabaseError as error:
        if "--traceback" in sys.argv:
            raise
        reason = str(error).strip().splitlines()[0]
        where = "DATABASE_URL and that its server runs" if os.environ.get("DATABASE_URL") else "CANFIELD_DATA_DIR"
        sys.exit(f"canfield: The database cannot be used ({reason}). Check {where}.")
