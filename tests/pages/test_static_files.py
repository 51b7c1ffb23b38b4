import re
from pathlib import Path

from canfield_site.assets import without_jsdoc
from tests.support.server import ROOT

STATIC = ROOT / "canfield_site/static"
# Each line has a file's path, and then the names that it exports.
LISTING = Path(__file__).with_name("released_static_files.txt").read_text().splitlines()
RELEASED = {path: set(names) for path, *names in map(str.split, LISTING)}
EXPORT = re.compile(r"^export (?:async )?(?:(?:const|function|class) (\w+)|(?:const )?\{([^}]+)\})", re.MULTILINE)
IMPORT = re.compile(r'(?:\bfrom |\bimport |\bimport\()"([^"]+)"')


def test_every_static_file_of_release_1_0_is_served(shared_server):
    player = shared_server.player()
    prefix = re.search(r"/static/\w+/", player.get("/").text)[0]

    assert [name for name in RELEASED if player.get(prefix + name).status != 200] == []


def test_a_static_file_is_cached_for_good_and_never_checked(shared_server):
    player = shared_server.player()
    headers = player.get(re.search(r"/static/[^\"]+\.css", player.get("/").text)[0]).headers

    assert ("immutable" in headers["Cache-Control"], headers["ETag"], headers["Last-Modified"]) == (True, None, None)


def exports_of(source):
    listed = (names for match in EXPORT.findall(source) for names in match if names)
    return {entry.split()[-1] for names in listed for entry in names.split(",")}


def test_every_module_exports_what_it_did_in_release_1_0():
    missing = {path: names - exports_of((STATIC / path).read_text()) for path, names in RELEASED.items() if names}

    assert len(missing) > 50
    assert {path: names for path, names in missing.items() if names} == {}


def test_every_import_names_a_file_on_disk():
    imports = [(script, target) for script in STATIC.rglob("*.js") for target in IMPORT.findall(script.read_text())]

    assert len(imports) > 300
    assert [(script, target) for script, target in imports if not (script.parent / target).is_file()] == []


def test_scripts_are_served_without_jsdoc_and_keep_their_line_numbers():
    script = b'/**\n * Why.\n */\nconst a = /** @type {string} */ ("/**/");\n  /** One. */ let b;\n'
    assert without_jsdoc(script) == b'\n\n\nconst a = /** @type {string} */ ("/**/");\n let b;\n'
