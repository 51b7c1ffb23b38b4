"""What each bundle needs, as the build has noted it."""

import json
from functools import cache
from typing import NamedTuple

from django.contrib.staticfiles.storage import staticfiles_storage


class Needs(NamedTuple):
    """Names of static files. Both lists include the file itself."""

    at_once: list[str]
    ever: list[str]


@cache
def _noted() -> dict[str, Needs]:
    with staticfiles_storage.open("needs.json") as notes:
        return {name: Needs(**needs) for name, needs in json.load(notes).items()}


def needs_of(name: str) -> Needs:
    return _noted().get(name, Needs([name], [name]))
