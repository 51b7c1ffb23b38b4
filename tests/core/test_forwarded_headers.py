import asyncio
from ipaddress import ip_network

import pytest

from canfield_site.gatekeeping import with_forwarded_headers
from game.players.visitor import counted_address


def seen(peer, **headers):
    async def application(scope, receive, send):
        pass

    encoded = [(f"x-forwarded-{name.rstrip('_')}".encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "client": [peer, 1], "headers": encoded}
    asyncio.run(with_forwarded_headers(application)(scope, None, None))
    return scope["client"][0], scope["scheme"]


def test_no_proxy_is_believed_by_default():
    assert seen("127.0.0.1", for_="192.0.2.1", proto="https") == ("127.0.0.1", "http")


@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("::ffff:10.0.0.1", "192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.9, 192.0.2.1", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.1, 10.0.0.2", "192.0.2.1"),
        ("10.0.0.1", "192.0.2.1, nonsense", "10.0.0.1"),
        ("192.0.2.7", "192.0.2.1", "192.0.2.7"),
    ],
)
def test_only_what_a_configured_proxy_added_is_believed(settings, peer, forwarded, client):
    settings.CANFIELD_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    assert seen(peer, for_=forwarded)[0] == client


def test_an_https_site_does_not_redirect_in_circles_behind_an_unlisted_proxy(settings):
    settings.CANFIELD_PUBLIC_URL = "https://canfield.example.org"
    assert seen("127.0.0.1")[1] == "https"


def test_an_ipv6_household_counts_as_one_address():
    assert counted_address("2001:db8::1") == counted_address("2001:db8::2") != counted_address("2001:db8:0:1::1")
    assert counted_address("::ffff:192.0.2.1") == "192.0.2.1"
