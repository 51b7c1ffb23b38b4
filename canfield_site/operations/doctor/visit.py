"""Calling the site from outside."""

import base64
import secrets
import socket
import ssl
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import msgspec

from canfield_site.operations.doctor import findings
from canfield_site.operations.doctor.findings import Finding
from canfield_site.operations.doctor.report import Diagnosis, new_token
from game import clock

# Longer than the site waits for its mail server.
PATIENCE_SECONDS = 30
MOST_BYTES = 64 * 1024
FEWEST_CERTIFICATE_DAYS = 7


class HttpReply(NamedTuple):
    status: int
    location: str
    body: bytes
    certificate_ends: float | None


def examine(url: str) -> Iterator[Finding]:
    try:
        yield from _examine(url)
    except ssl.SSLCertVerificationError as error:
        remedy = "Give the proxy a certificate for this name, with its whole chain, such as from Let's Encrypt."
        yield Finding("FAULT", "TLS", f"Browsers will refuse the certificate ({error.verify_message}). {remedy}")
    except ssl.SSLError as error:
        yield Finding("FAULT", "TLS", f"That port speaks no TLS ({error.reason}). Put nginx or Caddy before the site.")
    except socket.gaierror:
        yield Finding("FAULT", "address", f"No machine is called {urlsplit(url).hostname}. Check its DNS record.")
    except (OSError, HTTPException) as error:
        remedy = "Check that the server runs, with its proxy for https, and that the firewall lets the port through."
        yield Finding("FAULT", "address", f"{url} does not answer ({error}). {remedy}")


def _examine(url: str) -> Iterator[Finding]:
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = _call(url, "/api/doctor/", form, urlencode({"token": new_token()}))
    try:
        report = msgspec.json.decode(answer.body, type=Diagnosis)
    except msgspec.DecodeError:
        yield Finding("FAULT", "address", _why_no_report(url, answer))
        return
    yield findings.address(url, report)
    yield _certificate(url, answer.certificate_ends)
    yield _websockets(url, report)
    yield findings.forwarding(url, report)
    yield findings.time(report, clock.now())
    yield _database(url)
    yield from findings.of_inside(report.inside, report.now)


def _why_no_report(url: str, answer: HttpReply) -> str:
    if answer.location.startswith(f"{url}/"):
        return "The site sends browsers round in a circle. Have the proxy set X-Forwarded-Proto to https."
    if answer.location:
        return f"{url} sends browsers on to {answer.location.removesuffix('/api/doctor/')}. Check that address."
    if answer.status == 400:
        return f"The site refuses this name. Set CANFIELD_PUBLIC_URL={url}, and have the proxy pass on the Host header."
    if answer.status in (502, 504):
        return "The proxy cannot reach the site. Start `canfield serve`, on the port that the proxy names."
    if answer.status == 503:
        return "The site is busy, or cannot reach its database. Its log says which."
    return f"What answers at {url} (status {answer.status}) is not this release of the site. Check the proxy."


def _certificate(url: str, ends: float | None) -> Finding:
    if ends is None:
        if urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1"):
            return Finding("ok", "TLS", "None is needed on this machine.")
        text = "There is none: others can read passwords, and the site does not open offline. Use nginx or Caddy."
        return Finding("note", "TLS", text)
    days = (ends - clock.now().timestamp()) / 86400
    text = f"The certificate is good for {days:.0f} more days."
    if days < FEWEST_CERTIFICATE_DAYS:
        return Finding("FAULT", "TLS", f"{text} Renew it, and check why that did not happen by itself.")
    return Finding("ok", "TLS", text)


def _websockets(url: str, report: Diagnosis) -> Finding:
    key = base64.b64encode(secrets.token_bytes(16)).decode()
    upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13", "Sec-WebSocket-Key": key}
    status = _call(url, "/ws/live/", upgrade | {"Origin": url}).status
    # A site that wants an invitation refuses a stranger's socket, which shows that it got there.
    if status == 101 or (status == 403 and report.invitation_only):
        return Finding("ok", "websockets", "They get through.")
    if status == 403:
        text = f"The site refuses those of pages at this address. Set CANFIELD_PUBLIC_URL={url} and restart."
    else:
        text = (
            "They do not get through, so nobody can play. Have the proxy pass on Upgrade and Connection, over HTTP/1.1."
        )
    return Finding("FAULT", "websockets", text)


def _database(url: str) -> Finding:
    if _call(url, "/healthz", {}).status == 503:
        return Finding("FAULT", "database", "It takes no moves: it is full, locked or down. The site's log says which.")
    return Finding("ok", "database", "It takes moves.")


def _call(url: str, path: str, headers: dict[str, str], body: str | None = None) -> HttpReply:
    kind = HTTPSConnection if url.startswith("https:") else HTTPConnection
    with closing(kind(urlsplit(url).netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        certificate = connection.sock.getpeercert() if isinstance(connection.sock, ssl.SSLSocket) else None
        ends = ssl.cert_time_to_seconds(str(certificate["notAfter"])) if certificate else None
        response = connection.getresponse()
        return HttpReply(response.status, response.getheader("Location", ""), response.read(MOST_BYTES), ends)
