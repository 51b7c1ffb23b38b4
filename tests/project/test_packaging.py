"""An installed package serves the complete site, from any directory."""

import re
import shutil
import site
import subprocess
import sys
import venv

import pytest

from tests.support.programs import require
from tests.support.server import ROOT

SOURCE = ["canfield_site", "game", "leaderboard", "templates", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


@pytest.fixture
def source(tmp_path):
    """The source as a clone has it, with nothing compiled."""
    copy = tmp_path / "source"
    copy.mkdir()
    for name in SOURCE:
        if (ROOT / name).is_dir():
            shutil.copytree(ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", "*.mo"))
        else:
            shutil.copy(ROOT / name, copy)
    return copy


def as_wheel(source):
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", source.parent, source], check=True)
    return next(source.parent.glob("*.whl"))


def as_git_url(source):
    git = [require("git"), "-C", source, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in ("init --quiet", "add .", "commit --quiet --no-gpg-sign --message source"):
        subprocess.run([*git, *command.split()], check=True)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_the_installed_command_serves_the_whole_site(serve, source, tmp_path, package):
    # The new environment borrows the dependencies as a plain path, which leaves out the checkout's editable install.
    home = tmp_path / "environment"
    venv.create(home, symlinks=True)
    next(home.glob("lib/*/site-packages")).joinpath("dependencies.pth").write_text(site.getsitepackages()[0])
    subprocess.run(
        [home / "bin/python", *PIP[1:], "install", *OFFLINE, "--ignore-installed", package(source)], check=True
    )
    shutil.rmtree(source)

    # Making the first deal compiles the solver, which need not be shown twice.
    server = serve(seeded=package is as_git_url, start=False, program=[home / "bin/canfield"])
    shutil.rmtree(server.data_dir / "static", ignore_errors=True)
    assert server.start().shell("import game; print(game.__file__)").startswith(str(home))
    player = server.player(headers={"Accept-Language": "nl"})
    pages = [player.get(path) for path in ("/", "/how-to-play/", "/leaderboard/", "/races/", "/admin/login/")]
    assets = {asset for page in pages for asset in re.findall(r'"(/(?:static|i18n)/[^"#]+\.\w+)', page.text)}
    catalog = next(asset for asset in assets if asset.startswith("/i18n/"))

    assert {response.status for response in [*pages, *map(player.get, assets)]} == {200}
    assert len(assets) > 20
    assert "Herstart" in pages[0].text
    assert "niet is toegestaan" in player.post("/api/name/", {"name": "Klootzak"}).text
    assert "kolom" in player.get(catalog).text
    assert player.win("daily", server.daily()["solution"])["status"] == "won"
