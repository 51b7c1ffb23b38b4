"""The speed tricks lean on parts of libraries that are not public. These tests fail when such a part changes."""

import hashlib
import inspect
import tomllib
from pkgutil import resolve_name

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from tests.support.server import ROOT

# For each trick, what it stands in for or calls, with a digest of the source that it was written against.
LEANED_ON = {
    "server/http_shortcut.py": {
        "daphne.http_protocol:WebRequest.process": "e9babd1c",
        "twisted.internet.tcp:Connection._dataReceived": "7ed147ae",
    },
    "server/frames.py": {
        "autobahn.websocket.protocol:WebSocketProtocol.sendData": "5dcca425",
        "autobahn.websocket.protocol:WebSocketProtocol._dataReceived": "b6616694",
        "twisted.internet.abstract:FileDescriptor.write": "3e46c97f",
        "twisted.internet.abstract:FileDescriptor.doWrite": "a986d7b1",
    },
    "game/realtime/socket.py": {"channels.consumer:AsyncConsumer": "4cbaff84"},
    "game/queries/prepared.py": {
        "django.db.models.sql.compiler:SQLCompiler.get_converters": "c6c8c1b7",
        "django.db.models.sql.compiler:SQLCompiler.apply_converters": "c034ce3e",
        "django.db.models.query:ModelIterable": "808b7a3c",
    },
}
PARTS = [(trick, part, digest) for trick, parts in LEANED_ON.items() for part, digest in parts.items()]


def digest_of(part):
    return hashlib.sha256(inspect.getsource(resolve_name(part)).encode()).hexdigest()[:8]


@pytest.mark.parametrize(("trick", "part", "digest"), PARTS)
def test_a_private_part_is_as_it_was(trick, part, digest):
    assert digest_of(part) == digest, f"Read {part} again, mend {trick} if need be, and note the new digest."


@pytest.mark.parametrize("library", sorted({part.partition(".")[0] for _trick, part, _digest in PARTS}))
def test_its_library_is_held_to_one_minor_version(library):
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [allowed] = [found.specifier for found in map(Requirement, dependencies) if found.name == library]
    oldest = min(Version(clause.version) for clause in allowed)

    assert f"{oldest.major}.{oldest.minor + 1}" not in allowed
