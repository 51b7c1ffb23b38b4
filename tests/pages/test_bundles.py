"""The build, on a copy of the source."""

import pytest

from game.pages.bundles import needs_of
from tests.support.checkout import build_bundles, copy_source


@pytest.fixture
def source(tmp_path):
    return copy_source(tmp_path)


def append(source, name, line):
    with (source / "canfield_site/static" / name).open("a") as file:
        file.write(f"{line}\n")


def test_an_edit_makes_the_bundles_stale_and_a_build_mends_them_under_the_same_names(source):
    built = source / "canfield_site/assets/built"
    names = set(built.rglob("*.*"))
    append(source, "game/js/rules/cards.js", "globalThis.edited = true;")
    append(source, "game/css/board.css", ".edited { color: red; }")
    (built / "left-over.js").touch()

    refused = build_bundles(source, "--check")

    assert refused.returncode == 1
    assert all(name in refused.stderr for name in ("make bundles", "site/js/chunk-", "game-page.css", "left-over.js"))
    assert (build_bundles(source).returncode, build_bundles(source, "--check").returncode) == (0, 0)
    assert set(built.rglob("*.*")) == names


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('import "./game.js";', "Import cycle"),
        ('export const later = () => import("./hint.js");', "Import cycle"),
        ('import "./nothing.js";', "nothing.js"),
    ],
)
def test_a_faulty_import_is_refused(source, line, complaint):
    append(source, "game/js/rules/cards.js", line)
    refused = build_bundles(source)
    assert refused.returncode == 1 and complaint in refused.stderr


def test_the_documented_modules_come_from_the_game_pages_one_chunk():
    chunk, _entry = needs_of("site/js/game-page.js").at_once
    for name in ("game/js/page.js", "game/js/table.js", "game/js/viewer.js"):
        assert chunk in needs_of(name).at_once


def test_a_script_of_another_app_needs_only_itself():
    assert needs_of("other/js/own.js").at_once == ["other/js/own.js"]
