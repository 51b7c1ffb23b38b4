"""Relative addresses between static files."""

import posixpath


def resolve(address: str, within: str) -> str:
    """The name of the file that the file `within` calls `address`."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(within), address))


def address_of(name: str, within: str) -> str:
    path = posixpath.relpath(f"/{name}", posixpath.dirname(f"/{within}"))
    return path if path.startswith("../") else f"./{path}"
