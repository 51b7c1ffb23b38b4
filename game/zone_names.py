"""Time zones as people type them. The settings use this too, so it imports nothing of Django."""

from functools import cache
from zoneinfo import available_timezones


def zone_named(typed: str) -> str | None:
    return _by_lower_case().get(typed.strip().replace(" ", "_").lower())


@cache
def known_zones() -> frozenset[str]:
    """Without `localtime`, which would be another zone on another machine. Listing them opens every zone's file."""
    return frozenset(available_timezones() - {"localtime"})


@cache
def _by_lower_case() -> dict[str, str]:
    return {name.lower(): name for name in known_zones()}
