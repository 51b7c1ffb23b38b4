import re
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest

from tests.support.server import ROOT


def test_a_static_file_is_cached_for_good_and_never_checked(shared_server):
    player = shared_server.player()
    headers = player.get(re.search(r"/static/[^\"]+\.css", player.get("/").text)[0]).headers

    assert ("immutable" in headers["Cache-Control"], headers["ETag"], headers["Last-Modified"]) == (True, None, None)


@pytest.mark.parametrize(
    ("pattern", "source"), [(r"chunk-\w+\.js", "game/js/page.js"), (r"game-page\.css", "game/css/board.css")]
)
def test_a_source_map_leads_to_the_sources_as_they_are_written(shared_server, pattern, source):
    player = shared_server.player()
    bundle = re.search(rf'/static/[^"]+/{pattern}', player.get("/").text)[0]
    source_map = urljoin(bundle, re.search(r"sourceMappingURL=(\S+)", player.get(bundle).text)[1])

    served = [player.get(urljoin(source_map, path)) for path in player.get(source_map).json()["sources"]]

    assert {response.status for response in served} == {200}
    assert (ROOT / "canfield_site/static" / source).read_text() in [response.text for response in served]


def test_the_game_pages_code_is_smallest_for_a_browser_that_takes_brotli(shared_server):
    bundle = re.search(r'/static/[^"]+/chunk-\w+\.js', shared_server.player().get("/").text)[0]
    sizes = []
    for encoding in ("br", "gzip"):
        with urlopen(Request(shared_server.url + bundle, headers={"Accept-Encoding": f"gzip, {encoding}"})) as response:
            assert response.headers["Content-Encoding"] == encoding
            sizes.append(len(response.read()))
    assert sizes[0] < 0.9 * sizes[1]
