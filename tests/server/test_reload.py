"""`canfield serve --reload`, on a copy of the source."""

import re
import sys
from contextlib import suppress
from http.client import HTTPException

from tests.support.checkout import copy_source
from tests.support.waiting import wait_for


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def wait_until_shown(condition):
    """A request that the old worker had begun to answer ends with it."""

    def holds():
        with suppress(ConnectionError, HTTPException):
            return condition()

    wait_for(holds)


def test_changes_show_without_a_restart_and_a_typo_does_not_end_the_server(serve, tmp_path):
    source = copy_source(tmp_path / "source")
    server = serve(program=[sys.executable, source / "manage.py"], start=False)
    server.launch("--reload")
    player = server.wait_until_serving().player()

    def style():
        return player.get(re.search(r'/static/[^"]+/site.css', player.get("/").text)[0]).text

    assert "URLconf" in player.get("/nowhere/").text
    assert player.win(13, ["D"])["seq"] == 1

    edit(source / "templates/game/play.html", "side-panel", "edited-template")
    wait_until_shown(lambda: "edited-template" in player.get("/").text)
    edit(source / "canfield_site/static/game/css/site.css", ":root", ".edited-style, :root")
    wait_until_shown(lambda: "edited-style" in style())

    edit(source / "game/pages/views.py", '"short_name": "Canfield"', '"short_name": "Edited",, "was": ""')
    wait_for(lambda: "SyntaxError" in server.log)
    edit(source / "game/pages/views.py", ",,", ",")
    wait_until_shown(lambda: player.get("/manifest.webmanifest").json()["short_name"] == "Edited")
    assert server.stop() == 0


def test_it_runs_one_worker(serve):
    refused = serve(start=False).command("serve", "--reload", "--workers", "2", check=False)
    assert "Leave out --workers" in refused.stderr
