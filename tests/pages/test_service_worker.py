import json

import pytest

from game.players.middleware import SIGNED_OUT_COOKIE


def kept_site(player, language="en"):
    script = player.get(f"/service-worker.js?language={language}").text
    return json.loads(script.partition("\n")[0].removeprefix("self.site = ").removesuffix(";"))


def test_the_kept_pages_are_the_same_for_everyone(shared_server):
    player = shared_server.player()
    player.win(13, ["D"])

    site = kept_site(player)

    assert site == kept_site(shared_server.player())
    assert "csrfmiddlewaretoken" not in site["pages"]["/lesson/"]
    assert site["pages"]["/"] == player.get("/").text
    assert player.get("/api/visit/", {"Canfield-Copy": site["stamp"]}).status == 200


@pytest.mark.parametrize("language", ["en", "nl"])
def test_the_kept_files_exist_and_include_what_is_loaded_late(shared_server, language):
    player = shared_server.player()
    site = kept_site(player, language)

    assert f'<html lang="{language}">' in site["pages"]["/"]
    assert {player.get(path).status for path in site["files"]} == {200}
    assert {"hint.js", "cards.svg", "back-rays.svg", f"{language}.js"} <= {
        path.split("/")[-1] for path in site["files"]
    }


def test_an_unknown_language_has_no_worker(shared_server):
    assert shared_server.player().get("/service-worker.js?language=xx").status == 404


def test_a_visit_does_not_tell_the_browser_to_forget_its_games(shared_server):
    player = shared_server.player()
    player.get("/")
    assert SIGNED_OUT_COOKIE not in player.cookies
