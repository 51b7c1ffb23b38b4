"""Static files, served compressed under /static/<version>/ and cached for good.

One version for all files, in the path, lets ES modules import each other by relative address. The first server to start
with a new version joins the game page's modules and styles. With debug pages on, each file is served as it is written.
"""

import gzip
import hashlib
import re
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI

from canfield_site.assets.styles import joined_sheet

# These come in one file, with all that they import.
JOINED_ENTRIES = ["site/js/game-page.js"]
COMPRESSED = {".css", ".js", ".json", ".svg", ".txt"}
# A page that was loaded before an upgrade may still ask for its own version's modules.
VERSIONS_KEPT = 3
# Nobody asks whether a file that never changes has changed, and over a page's files these weigh 7 KB.
NEEDLESS_HEADERS = {b"etag", b"last-modified"}

_JSDOC = re.compile(rb"^ */\*\*.*?\*/", re.MULTILINE | re.DOTALL)


def without_jsdoc(script: bytes) -> bytes:
    """It is a fifth of what the scripts weigh. Every line keeps its number, for error messages."""
    return _JSDOC.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


def _sources() -> dict[str, bytes]:
    found: dict[str, bytes] = {}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            found.setdefault(name, Path(storage.path(name)).read_bytes())
    return found


def _served() -> dict[str, bytes]:
    sources = _sources()
    if settings.DEBUG:
        return sources
    # Only a process that has a new version to write needs the parser in its memory.
    from canfield_site.assets.scripts import join

    own = [name for name in sources if not name.startswith("admin")]
    scripts = join({name: without_jsdoc(sources[name]) for name in own if name.endswith(".js")}, JOINED_ENTRIES)
    return sources | scripts | {name: joined_sheet(name, sources) for name in own if name.endswith(".css")}


@cache
def version() -> str:
    digest = hashlib.sha256(b"debug" if settings.DEBUG else b"")
    # What is served also depends on the code that joins it.
    joiners = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.py")}
    for name, content in sorted((_sources() | joiners).items()):
        digest.update(f"{name}:{len(content)}:".encode() + content)
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{version()}/{name}")

    def path(self, name: str | PathLike[str]) -> str:
        """Of the file as it is served."""
        return str(collect() / version() / name)


def collect() -> Path:
    """Writes this version's files into the data directory, unless they are there."""
    root: Path = settings.DATA_DIR / "static"
    if not (root / version()).exists():
        root.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
            draft = Path(scratch, "static")
            for name, content in _served().items():
                path = draft / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                if path.suffix in COMPRESSED:
                    Path(f"{path}.gz").write_bytes(gzip.compress(content))
            with suppress(OSError):  # Another process that started with this one was first.
                draft.rename(root / version())
        for old in sorted(root.iterdir(), key=lambda path: path.stat().st_mtime)[:-VERSIONS_KEPT]:
            if old.name != version():
                shutil.rmtree(old, ignore_errors=True)
    return root


def with_static_files(application: Any) -> Any:
    files = ServeStaticASGI(application, collect(), settings.STATIC_URL, immutable_file_test=".")

    async def serve(scope: Any, receive: Any, send: Any) -> None:
        async def send_lean(message: Any) -> None:
            if "headers" in message:
                message["headers"] = [header for header in message["headers"] if header[0] not in NEEDLESS_HEADERS]
            await send(message)

        await files(scope, receive, send_lean if scope.get("path", "").startswith(settings.STATIC_URL) else send)

    return serve
