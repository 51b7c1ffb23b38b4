"""The addresses of mail servers, PostgreSQL and Redis, in which people paste a password as it is."""

import re
from urllib.parse import quote, unquote

# An @ after one of these is part of the option.
_OPTION = re.compile(r"[?&](application_name|client_name|host|options|passfile|password|ssl\w+|user|username)=")
# A name may be a mail address, so the last @ is the one before the host.
_CREDENTIALS = re.compile(r"(?P<scheme>[\w+]+://)(?P<user>[^:/]*)(?::(?P<password>.*))?@", re.DOTALL)


def with_escaped_credentials(url: str) -> str:
    """As a URL parser needs it. What was escaped already stays as it was."""
    option = _OPTION.search(url)
    found = _CREDENTIALS.match(url, endpos=option.start() if option else len(url))
    if not found:
        return url
    credentials = ":".join(_escaped(part) for part in found.group("user", "password") if part is not None)
    return f"{found['scheme']}{credentials}@{url[found.end() :]}"


def _escaped(text: str) -> str:
    try:
        return quote(unquote(text, errors="strict"), safe="")
    except UnicodeDecodeError:
        return quote(text, safe="")
