from types import SimpleNamespace

import pytest
from django.core.management.base import CommandError

from canfield_site.server.preflight import allow_host


def allowed(settings, address):
    settings.ALLOWED_HOSTS = ["known"]
    allow_host(SimpleNamespace(getsockname=lambda: (address, 8000)), address)
    return settings.ALLOWED_HOSTS


def test_any_name_is_allowed_only_on_a_network_and_without_a_public_address(settings):
    assert allowed(settings, "127.0.0.2") == ["known", "127.0.0.2"]
    assert allowed(settings, "0.0.0.0") == ["*"]
    settings.CANFIELD_PUBLIC_URL = "https://known"
    assert allowed(settings, "0.0.0.0") == ["known"]


def test_mail_is_not_sent_with_links_to_any_name(settings):
    settings.CANFIELD_SENDS_MAIL = True
    with pytest.raises(CommandError, match="Set CANFIELD_PUBLIC_URL"):
        allowed(settings, "0.0.0.0")
