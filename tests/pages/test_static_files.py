import re
from pathlib import Path

from tests.support.server import ROOT

STATIC = ROOT / "canfield_site/static"
RELEASED = Path(__file__).with_name("released_static_files.txt").read_text().split()
IMPORT = re.compile(r'(?:\bfrom |\bimport |\bimport\()"([^"]+)"')


def test_every_static_file_of_release_1_0_is_served(shared_server):
    player = shared_server.player()
    prefix = re.search(r"/static/\w+/", player.get("/").text)[0]

    assert [name for name in RELEASED if player.get(prefix + name).status != 200] == []


def test_every_import_names_a_file_on_disk():
    imports = [(script, target) for script in STATIC.rglob("*.js") for target in IMPORT.findall(script.read_text())]

    assert len(imports) > 300
    assert [(script, target) for script, target in imports if not (script.parent / target).is_file()] == []
