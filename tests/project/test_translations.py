import shutil
import subprocess
import sys

import polib
import pytest

from tests.support.programs import require
from tests.support.server import ROOT

CATALOGS = "canfield_site/locale/nl/LC_MESSAGES"


@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_string_in_the_source_has_its_dutch(tmp_path, domain):
    require("xgettext")
    for folder in ("canfield_site", "game", "leaderboard", "templates"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    # Run as a module, the command finds the copy before the installed package, and so rewrites only the copy's catalog.
    extract = [
        sys.executable,
        "-m",
        "django",
        "makemessages",
        "--settings=canfield_site.settings",
        "-lnl",
        f"-d{domain}",
    ]
    subprocess.run(extract, cwd=tmp_path, check=True)
    catalog = polib.pofile(str(tmp_path / CATALOGS / f"{domain}.po"))

    assert len(catalog.translated_entries()) > 100
    assert [entry.msgid for entry in catalog.untranslated_entries() + catalog.fuzzy_entries()] == []
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "checked.mo", catalog.fpath], check=True)
