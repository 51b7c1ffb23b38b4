"""Static files, served compressed under /static/<version>/ and cached for good.

One version for all files, in the path, lets ES modules import each other by relative address. The site's scripts and
styles are served as build.js has bundled them, and as they are written under source/, for the source maps.
"""

import gzip
import hashlib
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from servestatic import ServeStaticASGI

BUILT = Path(__file__).with_name("built")
COMPRESSED = {".css", ".js", ".json", ".svg", ".txt"}
# A page that was loaded before an upgrade may still ask for its own version's modules.
VERSIONS_KEPT = 3
# Nobody asks whether a file that never changes has changed, and over a page's files these weigh 7 KB.
NEEDLESS_HEADERS = {b"etag", b"last-modified"}


def _served() -> dict[str, bytes]:
    paths = {path.relative_to(BUILT).as_posix(): path for path in BUILT.rglob("*.*")}
    for finder in finders.get_finders():
        for name, storage in finder.list([".*", "*~"]):
            path = Path(storage.path(name))
            is_source = path.suffix in (".css", ".js") and path.is_relative_to(settings.SITE_DIR / "static")
            paths.setdefault(f"source/{name}" if is_source else name, path)
    return {name: path.read_bytes() for name, path in paths.items()}


@cache
def version() -> str:
    digest = hashlib.sha256()
    for name, content in sorted(_served().items()):
        digest.update(f"{name}:{len(content)}:".encode() + content)
    return digest.hexdigest()[:12]


class VersionedStorage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return f"{self.base_url}{version()}/{quote(name or '')}"

    def path(self, name: str | PathLike[str]) -> str:
        """Of the file as it is served."""
        return str(collect() / version() / name)


def collect() -> Path:
    """Copies this version's files into the data directory, unless they are there."""
    root: Path = settings.DATA_DIR / "static"
    if not (root / version()).exists():
        root.mkdir(exist_ok=True)
        with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
            draft = Path(scratch, "static")
            for name, content in _served().items():
                path = draft / name
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
                if path.suffix in COMPRESSED and not name.startswith("source/"):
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
