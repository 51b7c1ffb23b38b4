"""The site's addresses as others must write them."""

from ipaddress import ip_address
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

_VIRTUAL_INTERFACES = ("br-", "docker", "tun", "utun", "veth", "vEthernet", "virbr", "vmnet")


class InvitationLink(NamedTuple):
    address: str
    # From where it can be opened, if the site can tell that this is not everywhere.
    reach: Literal["", "network", "computer"] = ""


def site_url(request: HttpRequest, path: str) -> str:
    return f"{settings.CANFIELD_PUBLIC_URL}{path}" if settings.CANFIELD_PUBLIC_URL else request.build_absolute_uri(path)


def invitation_link(request: HttpRequest, path: str) -> InvitationLink:
    """Whoever hosts a site often looks at it as localhost, which leads nobody else there."""
    url = urlsplit(site_url(request, path))
    if url.hostname not in ("localhost", "127.0.0.1", "::1", "0.0.0.0"):
        return InvitationLink(url.geturl())
    # `serve` allows any host when it listens on the network and has no public address.
    if "*" in settings.ALLOWED_HOSTS and (host := network_host()):
        return InvitationLink(url._replace(netloc=f"{host}:{url.port}" if url.port else host).geturl(), "network")
    return InvitationLink(url.geturl(), "computer")


def network_host() -> str | None:
    """This machine's IPv4 address on its network."""
    import psutil

    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    for name, entries in psutil.net_if_addrs().items():
        if name in up and not name.startswith(_VIRTUAL_INTERFACES):
            for address in (ip_address(entry.address) for entry in entries if entry.family.name == "AF_INET"):
                if not (address.is_loopback or address.is_link_local):
                    return str(address)
    return None
