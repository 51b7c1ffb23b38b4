"""Puts what a style sheet imports into it."""

import re
from collections.abc import Mapping

from canfield_site.assets.paths import address_of, resolve

_PART = re.compile(
    r"""@import\ "(?P<sheet>\.[^"]+)";
    | url\("(?P<address>\.[^"]+)"\)
    | (?P<text>"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')
    | /\*.*?\*/
    | ^\ +""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)


def joined_sheet(name: str, sources: Mapping[str, bytes]) -> bytes:
    """Without comments and indentation."""

    def text_of(sheet: str) -> str:
        def rewrite(part: re.Match[str]) -> str:
            if part["sheet"]:
                return text_of(resolve(part["sheet"], sheet))
            if part["address"]:
                return f'url("{address_of(resolve(part["address"], sheet), name)}")'
            return part["text"] or ""

        return _PART.sub(rewrite, sources[sheet].decode())

    return text_of(name).encode()
