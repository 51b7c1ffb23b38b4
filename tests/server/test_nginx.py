"""The hosting guide's nginx configuration, with only its addresses and files replaced."""

import http.client
import json
import ssl
import subprocess

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.player import Socket
from tests.support.programs import require
from tests.support.server import ROOT
from tests.support.waiting import accepts_connections, free_port, wait_for

MAIN_CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    include site.conf;
}
"""


@pytest.fixture
def proxied(serve, tmp_path):
    nginx, port = require("nginx"), free_port()
    server = serve(CANFIELD_PUBLIC_URL=f"https://localhost:{port}", CANFIELD_TRUSTED_PROXIES="127.0.0.1")
    certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=localhost"
    subprocess.run([require("openssl"), *certificate.split()], cwd=tmp_path, check=True, capture_output=True)
    site = (ROOT / "docs/hosting/nginx.conf").read_text()
    for documented, here in {
        "/etc/letsencrypt/live/canfield.example.org": str(tmp_path),
        "canfield.example.org": "localhost",
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    (tmp_path / "site.conf").write_text(site)
    (tmp_path / "nginx.conf").write_text(MAIN_CONFIGURATION)
    with subprocess.Popen([nginx, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_for(lambda: accepts_connections(port))
            yield server, port, ssl.create_default_context(cafile=tmp_path / "fullchain.pem")
        finally:
            process.terminate()


def test_the_daily_is_won_over_https_and_a_websocket(proxied):
    server, port, tls = proxied
    browser = http.client.HTTPSConnection("localhost", port, context=tls)
    browser.request("GET", "/")
    page = browser.getresponse()
    page.read()
    cookie = next(header for header in page.headers.get_all("Set-Cookie") if "canfield_guest" in header)
    headers = {"Cookie": cookie.split(";")[0]}

    def open_socket(origin):
        return connect(
            f"wss://localhost:{port}/ws/play/", ssl=tls, origin=origin, additional_headers=headers, proxy=None
        )

    with open_socket(f"https://localhost:{port}") as connection:
        socket = Socket(connection)
        socket.open("daily")
        socket.play(server.daily()["solution"])
    with pytest.raises(InvalidStatus, match="403"), open_socket(f"http://localhost:{port}"):
        pass
    browser.request("GET", "/api/leaderboard/today/", headers=headers)

    assert json.load(browser.getresponse())["you"]["rank"] == 1
    assert (page.status, "Secure" in cookie, "Strict-Transport-Security" in page.headers) == (200, True, True)
    browser.close()
