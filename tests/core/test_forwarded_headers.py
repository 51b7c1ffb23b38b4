import asyncio
from ipaddress import ip_network

import pytest

from canfield_site.http import proxies
from canfield_site.http.origins import with_forwarded_headers
from game.players.visitor import counted_address


def seen(peer, path="/", host=b"localhost", **headers):
    async def application(scope, receive, send):
        pass

    encoded = [(f"x-forwarded-{name.rstrip('_')}".encode(), value.encode()) for name, value in headers.items()]
    scope = {"type": "http", "path": path, "client": [peer, 1], "headers": [(b"host", host), *encoded]}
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


@pytest.mark.parametrize(
    ("peer", "asked", "complaint"),
    [
        ("172.17.0.1", {"for_": "192.0.2.1"}, "proxy at 172.17.0.1 that the site does not believe"),
        ("10.0.0.1", {"proto": "https"}, "proxy at 10.0.0.1 does not say who calls"),
        ("127.0.0.1", {"host": b"canfield.example.org"}, "proxy at 127.0.0.1 does not say who calls"),
        ("10.0.0.1", {"for_": "192.0.2.1", "host": b"canfield.example.org"}, ""),
        ("10.0.0.1", {"path": "/healthz", "host": b"canfield.example.org"}, ""),
        ("192.0.2.1", {}, ""),
    ],
)
def test_the_log_says_once_that_a_proxy_makes_all_players_one_address(settings, caplog, peer, asked, complaint):
    settings.CANFIELD_TRUSTED_PROXIES = [ip_network("10.0.0.0/8")]
    settings.CANFIELD_PUBLIC_URL = "https://canfield.example.org"
    proxies._turns.cache_clear()
    for _ in range(3):
        seen(peer, **asked)

    assert len(caplog.records) == bool(complaint)
    assert complaint in caplog.text
