import pytest
from django.core.signals import request_finished, request_started
from django.db import close_old_connections

from canfield_site.http import view_threads


@pytest.fixture(autouse=True)
def in_one_transaction(db, settings, monkeypatch):
    """Keeps the connection open between requests, as Django's test client does."""
    settings.CANFIELD_LIMITS, settings.CANFIELD_SENDS_MAIL = False, True
    monkeypatch.setattr(view_threads, "close_old_connections", lambda: None)
    monkeypatch.setattr("django.test.client.close_old_connections", lambda **_: None)
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)
