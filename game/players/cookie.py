"""The cookie that identifies a browser. It is random and unsigned, so it outlives a change of secret key."""

import hashlib
import re
import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.utils.crypto import salted_hmac

COOKIE_NAME = "canfield_guest"
# The longest that browsers allow.
COOKIE_LIFE = timedelta(days=400)

_TOKEN = re.compile(r"[0-9a-f]{40}")


def new_token() -> str:
    return secrets.token_hex(20)


def token_of_session(session_key: str) -> str:
    """The cookie of a browser that signed in. It follows from the session, so a lost answer can be given again."""
    return salted_hmac("device cookie", session_key, algorithm="sha256").hexdigest()[:40]


def read_token(cookies: Mapping[str, str]) -> str | None:
    token = cookies.get(COOKIE_NAME, "")
    return token if _TOKEN.fullmatch(token) else None


def browser_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()[:32]
