"""docs/public-api.md is the one list. What was released stays on it with its arguments, or has an upgrade step."""

import inspect
import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template import engines

from game import engine
from tests.support.server import ROOT

ROWS = re.findall(r"^\| `(\S+)` \| (.+?) \|", (ROOT / "docs/public-api.md").read_text(), re.MULTILINE)
LISTED = {(module, name.strip("`")) for module, names in ROWS for name in names.split()}
# By module and name: the parameters of a function, the fields of a tuple, or null.
RELEASED = json.loads(Path(__file__).with_name("released-api.json").read_text())


def find(module, name):
    if module.endswith(".js"):
        return re.search(rf"^export (class|const) {name}\b", Path(finders.find(module)).read_text(), re.MULTILINE)[0]
    if module == "ui":
        return engines["django"].engine.template_libraries["ui"].tags[name]
    return getattr(import_module(module), name)


@pytest.mark.parametrize(("module", "name"), sorted(LISTED))
def test_a_listed_name_exists(module, name):
    assert find(module, name) is not None


def test_all_that_a_package_exports_is_listed():
    for module in ("game.engine", "game.dailies", "game.limits", "game.models", "leaderboard.models"):
        assert {(module, name) for name in import_module(module).__all__} <= LISTED


@pytest.mark.parametrize("module", RELEASED)
def test_what_was_released_is_listed_and_called_as_before(module):
    for name, released in RELEASED[module].items():
        assert (module, name) in LISTED
        found = find(module, name)
        if hasattr(found, "_fields"):
            assert list(found._fields) == released
        elif released is not None:
            parameters = list(inspect.signature(found).parameters.values())
            assert [parameter.name for parameter in parameters[: len(released)]] == released
            assert all(added.default is not added.empty for added in parameters[len(released) :])


def test_the_names_that_stored_data_holds_stay():
    assert {"game", "races", "leaderboard", "coach", "replays", "pages", "live"} <= apps.app_configs.keys()
    assert "leaderboard.accounts.backend.NameBackend" in settings.AUTHENTICATION_BACKENDS
    moves = [source + target for source in "RW1234" for target in "F1234"]
    codes = ["D", "undo", "finish", *moves, *(move + "*" for move in moves[10:])]
    assert list(engine.notation.ACTIONS[: len(codes)]) == codes
