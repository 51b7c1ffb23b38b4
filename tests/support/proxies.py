"""nginx and Caddy on the hosting guide's files, with only their addresses and certificates replaced."""

import os
import socket
import ssl
import subprocess
from contextlib import contextmanager

from tests.support.dates import NOON, real_now
from tests.support.programs import require
from tests.support.server import ROOT
from tests.support.waiting import accepts_connections, free_port, wait_for

NGINX_MAIN = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path t; proxy_temp_path t; fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
    include site.conf;
}
"""
# Within a day. OpenSSL judges a certificate by the machine's clock, and the doctor by the tests'.
CERTIFICATES_END = NOON.replace(year=2100)
CADDY_MAIN = "{\n\tadmin off\n\tauto_https off\n}\n"


def _has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


LOOPBACKS = ["127.0.0.1", "::1"] if _has_ipv6() else ["127.0.0.1"]


class Proxy:
    def __init__(self, directory):
        self.directory, self.port, self.plain_port = directory, free_port(), free_port()
        self.url = f"https://localhost:{self.port}"
        self.certificate = directory / "fullchain.pem"
        request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout privkey.pem -out fullchain.pem"
        days_valid = (CERTIFICATES_END - real_now()).days
        names = f"-days {days_valid} -subj /CN=localhost -addext subjectAltName=DNS:localhost"
        subprocess.run(
            [require("openssl"), *f"{request} {names}".split()], cwd=directory, check=True, capture_output=True
        )
        self.tls = ssl.create_default_context(cafile=self.certificate)
        # What the guide has an operator set.
        self.variables = {"CANFIELD_PUBLIC_URL": self.url, "CANFIELD_TRUSTED_PROXIES": "127.0.0.1"}

    def nginx(self, server, changes=None):
        plain, ipv6 = self.plain_port, "listen [::1]" if "::1" in LOOPBACKS else "# "
        here = {
            "/etc/letsencrypt/live/canfield.example.org": str(self.directory),
            "canfield.example.org": "localhost",
            "127.0.0.1:8000": f"127.0.0.1:{server.port}",
            "listen 80;": f"listen 127.0.0.1:{plain};",
            "listen [::]:80;": f"{ipv6}:{plain};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "listen [::]:443 ": f"{ipv6}:{self.port} ",
        }
        (self.directory / "site.conf").write_text(_adapted("nginx.conf", here | (changes or {})))
        (self.directory / "nginx.conf").write_text(NGINX_MAIN)
        return self._running([require("nginx"), "-p", self.directory, "-c", "nginx.conf", "-e", "stderr"])

    def caddy(self, server):
        own = f"tls {self.certificate} {self.directory / 'privkey.pem'}\n\tbind {' '.join(LOOPBACKS)}"
        here = {"canfield.example.org {": f"{self.url} {{\n\t{own}", "127.0.0.1:8000": f"127.0.0.1:{server.port}"}
        (self.directory / "Caddyfile").write_text(CADDY_MAIN + _adapted("Caddyfile", here))
        return self._running([require("caddy"), "run", "--config", self.directory / "Caddyfile"])

    @contextmanager
    def _running(self, command):
        own_files = dict.fromkeys(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"], str(self.directory))
        with subprocess.Popen(command, env={"PATH": os.environ["PATH"], **own_files}) as process:
            try:
                wait_for(lambda: accepts_connections(self.port))
                yield
            finally:
                process.kill()


def _adapted(name, changes):
    site = (ROOT / "docs/hosting" / name).read_text()
    for documented, here in changes.items():
        assert documented in site
        site = site.replace(documented, here)
    return site
