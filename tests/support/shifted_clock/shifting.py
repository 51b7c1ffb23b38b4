"""Shifts a process's wall clock, for the site and for Django. Needs no package, so it serves any release's Python."""

import sys
import time
from datetime import datetime
from importlib.machinery import PathFinder

# Django stamps sessions and `auto_now` fields through this module, by `datetime.now`, which ignores `time.time`.
DJANGO_CLOCK = "django.utils.timezone"


def real_time():
    """The machine's own clock, shifted or not."""
    return time.time_ns() / 1e9  # noqa: TID251


def shift_clock(offset):
    """From now on the wall clock is `offset()` seconds ahead of the machine's."""
    time.time = lambda unshifted=time.time: unshifted() + offset()
    if DJANGO_CLOCK in sys.modules:
        sys.modules[DJANGO_CLOCK].datetime = _ShiftedDatetime
    else:
        sys.meta_path.insert(0, _ShiftOnImport)


class _AnyDatetime(type):
    def __instancecheck__(cls, value):
        return isinstance(value, datetime)


class _ShiftedDatetime(metaclass=_AnyDatetime):
    @staticmethod
    def now(tz):
        return datetime.fromtimestamp(time.time(), tz)


class _ShiftOnImport:
    """Spares the solver's processes the import of Django."""

    @staticmethod
    def find_spec(name, path, _target=None):
        if name != DJANGO_CLOCK:
            return None
        spec = PathFinder.find_spec(name, path)

        def load_and_shift(module, load=spec.loader.exec_module):
            load(module)
            module.datetime = _ShiftedDatetime

        spec.loader.exec_module = load_and_shift
        return spec
