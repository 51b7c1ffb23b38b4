"""A room's code: short enough to call across a classroom, and without the characters that people mix up."""

import re
import secrets
import unicodedata

from django.utils.translation import gettext as _

from game.refusals import BadRequest

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"
LENGTH = 6

_IN_LINK = re.compile(r"/RACES/([^/?#\s]+)")
_CODE = re.compile(f"[0-9A-Z]{{{LENGTH}}}")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _index in range(LENGTH))


def parse_code(typed: str) -> str:
    """Takes a code in any case, with spaces or dashes, or a pasted link or invitation."""
    text = unicodedata.normalize("NFKC", typed[:500]).upper()
    if link := _IN_LINK.search(text):
        text = link[1]
    code = re.sub(r"[\W_]", "", text)
    if not _CODE.fullmatch(code):
        raise BadRequest(_("A room’s code has six letters and digits, like K7M4QX."))
    return code
