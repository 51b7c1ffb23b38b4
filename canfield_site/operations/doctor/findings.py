"""What a site's report means, and how to mend it."""

import ipaddress
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from canfield_site.operations.doctor.report import Deliveries, Diagnosis, Inside

MOST_CLOCK_DRIFT = timedelta(minutes=1)
OLDEST_BACKUP = timedelta(days=2)
LEAST_FREE_BYTES = 500_000_000


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAULT"]
    subject: str
    text: str


def address(url: str, report: Diagnosis) -> Finding:
    if report.public_url == url or (not report.public_url and url.startswith("http:")):
        return Finding("ok", "address", f"{url} answers.")
    if report.public_url:
        text = f"The site takes {report.public_url} for its address. If players use {url}, "
    else:
        text = "The site does not know that it is reached over TLS, so it refuses every form. To mend that, "
    return Finding("FAULT", "address", f"{text}set CANFIELD_PUBLIC_URL={url} and restart.")


def forwarding(url: str, report: Diagnosis) -> Finding:
    subject, parts = "forwarded addresses", urlsplit(url)
    is_local = ipaddress.ip_address(report.client).is_loopback
    is_proxied = parts.scheme == "https" or (is_local and report.port != (parts.port or 80))
    shared = "so all players share one address and its limits."
    if report.has_forwarded_for and not report.trusts_proxy:
        remedy = f"Set CANFIELD_TRUSTED_PROXIES={report.client} and restart."
        return Finding("FAULT", subject, f"The site does not believe its proxy, {shared} {remedy}")
    if is_proxied and not report.has_forwarded_for:
        remedy = "Have it set X-Forwarded-For, and name it in CANFIELD_TRUSTED_PROXIES."
        return Finding("FAULT", subject, f"The proxy does not say who calls, {shared} {remedy}")
    return Finding("ok", subject, f"The site sees this machine as {report.client}.")


def time(report: Diagnosis, now: datetime) -> Finding:
    if (drift := abs(report.now - now)) > MOST_CLOCK_DRIFT:
        text = f"The site's clock and this machine's are {drift.total_seconds():,.0f} s apart."
        return Finding("FAULT", "time zone", f"{text} Turn on time synchronisation: timedatectl set-ntp true")
    if report.zone_disagreement:
        return Finding("note", "time zone", report.zone_disagreement)
    if report.time_zone == "UTC":
        return Finding("note", "time zone", f"{report.days} To choose another zone, run `canfield timezone ZONE`.")
    return Finding("ok", "time zone", report.days)


def of_inside(inside: Inside | None, now: datetime) -> Iterator[Finding]:
    if inside is None:
        text = "Not checked: that takes the site's secret key. Run this on its machine, as its user, with --env-file."
        yield from (Finding("note", subject, text) for subject in ("disk", "mail", "last backup"))
        return
    for variable, free in inside.free_bytes.items():
        text = f"{variable} has {free / 1e9:,.1f} GB free."
        if free < LEAST_FREE_BYTES:
            yield Finding("FAULT", "disk", f"{text} Nothing is stored on a full disk: make room, or move the folder.")
        else:
            yield Finding("ok", "disk", text)
    yield _mail(inside)
    yield _backup(inside.last_backup, now)
    yield from of_deliveries(inside.deliveries)
    if inside.sign_on_trouble:
        yield Finding("FAULT", "single sign-on", inside.sign_on_trouble)
    elif inside.sign_on_callback:
        text = f"The provider answers, and has no fault with the client. It must redirect to {inside.sign_on_callback}"
        yield Finding("ok", "single sign-on", text)


def of_deliveries(deliveries: Deliveries) -> Iterator[Finding]:
    if deliveries.chat_trouble:
        remedy = "Check CANFIELD_CHAT_URL or the pasted address, and send a test post from /chat/."
        yield Finding("FAULT", "chat", f"The last post failed. {deliveries.chat_trouble} {remedy}")
    elif deliveries.has_chat and not deliveries.chat_origin:
        yield Finding("note", "chat", "Posts have no link to the site. Set CANFIELD_PUBLIC_URL.")
    elif deliveries.has_chat:
        yield Finding("ok", "chat", f"No post is failing. Posts link to {deliveries.chat_origin}/")
    if count := deliveries.failing_group_chats:
        yield Finding("note", "chat", f"Groups whose last post failed: {count}. Their organisers can see why.")
    if count := deliveries.failing_pushes:
        yield Finding("note", "push", f"Devices whose last push failed: {count}. The log says why.")


def _mail(inside: Inside) -> Finding:
    if not inside.sends_mail:
        return Finding("note", "mail", "None is sent. Set EMAIL_URL, or help people with `canfield resetpassword`.")
    if inside.mail_error is not None:
        text = f"The mail server cannot be used ({inside.mail_error}). Check the host, port and password in EMAIL_URL."
        return Finding("FAULT", "mail", text)
    return Finding("ok", "mail", "The mail server lets the site in.")


def _backup(made_at: datetime | None, now: datetime) -> Finding:
    text = f"Made on {made_at:%Y-%m-%d at %H:%M} UTC." if made_at else "None has been made."
    if made_at and now - made_at < OLDEST_BACKUP:
        return Finding("ok", "last backup", text)
    return Finding("FAULT", "last backup", f"{text} The log says what failed, unless CANFIELD_BACKUP_DIR is off.")
