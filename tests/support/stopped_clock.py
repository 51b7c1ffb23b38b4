"""The wall clock of the test's own process."""

from types import SimpleNamespace

from game import clock


def stop_clock(monkeypatch, moment):
    """Replacing `clock.now` would miss the models' defaults, which hold the function itself."""
    monkeypatch.setattr(clock, "time", SimpleNamespace(time=moment.timestamp, monotonic_ns=clock.time.monotonic_ns))
