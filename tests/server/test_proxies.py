"""The site behind the hosting guide's proxies, and what `canfield doctor` says when they are set wrongly."""

import http.client
import json
import re
import socket
from datetime import timedelta

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.player import Player, Socket
from tests.support.proxies import CERTIFICATES_END, LOOPBACKS, Proxy
from tests.support.waiting import free_port

NO_UPGRADE = {"proxy_set_header Upgrade $http_upgrade;": ""}


@pytest.fixture(scope="module")
def proxy(tmp_path_factory):
    return Proxy(tmp_path_factory.mktemp("proxy"))


@pytest.fixture(scope="module")
def site(module_serve, proxy, tmp_path_factory):
    server = module_serve(**proxy.variables, SSL_CERT_FILE=str(proxy.certificate), CANFIELD_TIME_ZONE="UTC")
    server.command("backup", tmp_path_factory.mktemp("backup") / "file")
    return server


def faults(installation, *arguments):
    done = installation.command("doctor", *arguments, check=False)
    found = dict(re.findall(r"^FAULT (.+?): +(.+)", done.stdout, re.MULTILINE))
    assert done.returncode == bool(found), done.stderr
    return found


@pytest.mark.parametrize("program", ["nginx", "caddy"])
def test_the_daily_is_won_over_https_and_a_websocket(serve, tmp_path, program):
    proxy = Proxy(tmp_path)
    server = serve(**proxy.variables)
    with getattr(proxy, program)(server):
        browser = http.client.HTTPSConnection("localhost", proxy.port, context=proxy.tls)
        browser.request("GET", "/")
        page = browser.getresponse()
        page.read()
        cookie = next(header for header in page.headers.get_all("Set-Cookie") if "canfield_guest" in header)
        headers = {"Cookie": cookie.split(";")[0]}

        def open_socket(origin, address):
            line = socket.create_connection((address, proxy.port))
            url = f"wss://localhost:{proxy.port}/ws/play/"
            return connect(url, sock=line, ssl=proxy.tls, origin=origin, additional_headers=headers, proxy=None)

        with open_socket(proxy.url, LOOPBACKS[-1]) as connection:
            table = Socket(connection)
            table.open("daily")
            table.play(server.daily()["solution"])
        with pytest.raises(InvalidStatus, match="403"), open_socket(f"http://localhost:{proxy.port}", LOOPBACKS[0]):
            pass
        browser.request("GET", "/api/leaderboard/today/", headers=headers)

        assert json.load(browser.getresponse())["you"]["rank"] == 1
        assert (page.status, "Secure" in cookie) == (200, True)
        assert page.headers["Strict-Transport-Security"] == "max-age=2592000"
        browser.close()


@pytest.mark.parametrize("program", ["nginx", "caddy"])
def test_the_doctor_finds_no_fault_in_the_guide(site, proxy, program):
    with getattr(proxy, program)(site):
        verdicts = re.findall(r"^(\w+) +(.+?):", site.command("doctor").stdout, re.MULTILINE)

    assert {subject for verdict, subject in verdicts if verdict == "note"} == {"time zone", "mail"}
    assert [subject for verdict, subject in verdicts if verdict == "ok"] == [
        *("address", "TLS", "websockets", "forwarded addresses", "database", "disk", "last backup")
    ]


@pytest.mark.parametrize(
    ("changes", "subject", "remedy"),
    [
        (NO_UPGRADE, "websockets", "pass on Upgrade"),
        ({"proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;": ""}, "forwarded addresses", "Forwarded-For"),
        ({"X-Forwarded-Proto $scheme": "X-Forwarded-Proto http"}, "address", "X-Forwarded-Proto"),
        ({"proxy_set_header Host $http_host;": ""}, "address", "Host header"),
        ({"proxy_pass http://canfield;": f"proxy_pass http://127.0.0.1:{free_port()};"}, "address", "cannot reach"),
    ],
    ids=["no websockets", "no address", "wrong scheme", "no host", "wrong port"],
)
def test_the_doctor_names_a_proxys_fault(site, proxy, changes, subject, remedy):
    with proxy.nginx(site, changes):
        found = faults(site, f" https://LOCALHOST:{proxy.port}/leaderboard/")

    assert list(found) == [subject]
    assert remedy in found[subject]
    assert changes != NO_UPGRADE or "its websockets do not" in site.log


def test_the_doctor_names_the_faults_of_a_site_with_no_settings(serve, tmp_path):
    proxy = Proxy(tmp_path)
    late = CERTIFICATES_END - timedelta(days=3)
    server = serve(EMAIL_URL=f"smtp://127.0.0.1:{free_port()}", SSL_CERT_FILE=str(proxy.certificate), clock=late)
    with proxy.nginx(server):
        found = faults(server, proxy.url)
        doubted = faults(serve(start=False), proxy.url)
        plain = faults(server, f"https://127.0.0.1:{proxy.plain_port}")
    remedies = {
        "address": f"CANFIELD_PUBLIC_URL={proxy.url}",
        "TLS": "Renew it",
        "forwarded addresses": "CANFIELD_TRUSTED_PROXIES=127.0.0.1",
        "mail": "EMAIL_URL",
        "last backup": "CANFIELD_BACKUP_DIR",
    }

    assert {subject: remedies[subject] in text for subject, text in found.items()} == dict.fromkeys(remedies, True)
    assert "proxy at 127.0.0.1 that the site does not believe" in server.log
    assert "refuse the certificate" in doubted["TLS"]
    assert "does not answer" in faults(server, proxy.url)["address"]
    assert "speaks no TLS" in plain["TLS"]


def test_what_is_inside_takes_the_secret_key(serve, shared_server):
    stranger = serve(start=False, clock=shared_server.now(), CANFIELD_SECRET_KEY="another" * 8)
    told = stranger.command("doctor", f"127.0.0.1:{shared_server.port}").stdout

    assert told.count("Not checked") == 3
    assert shared_server.player().post("/api/doctor/", {"token": "guess"}).json()["inside"] is None


def test_a_form_over_tls_that_the_site_does_not_know_of_names_the_setting(shared_server):
    headers = {"Origin": shared_server.url.replace("http:", "https:"), "Accept": "text/html"}
    answer = Player(shared_server.url).request("/profile/", b"name=Ann", headers)

    assert (answer.status, "CANFIELD_PUBLIC_URL" in answer.text) == (403, True)
    assert "set CANFIELD_PUBLIC_URL" in shared_server.log
