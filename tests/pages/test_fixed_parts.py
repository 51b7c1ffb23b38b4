"""A part that `include_fixed` renders once must need nothing from the page around it."""

import re
from datetime import date

import pytest
from django.conf import settings
from django.template import Context, Template
from django.template.loader import get_template
from django.utils import translation

from tests.support.server import ROOT

GIVEN = {"LANGUAGES": settings.LANGUAGES, "LANGUAGE_CODE": "en", "entry": "game/js/page.js"}
FIXED_PARTS = sorted(
    {
        (name, " ".join(re.findall(r"(\w+)=", values)))
        for page in (ROOT / "templates").rglob("*.html")
        for name, values in re.findall(r'{% include_fixed "([^"]+)"([^%]*)%}', page.read_text())
    }
)


class AnyValue(int):
    """Stands in for what a page passes, whatever the part looks up in it."""

    def __getitem__(self, _name):
        return self

    def __iter__(self):
        return iter(())

    def __len__(self):
        return 0


class InnermostFirst(Context):
    """So that a name which the part sets itself is never looked for in the page."""

    def __contains__(self, key):
        return any(key in names for names in reversed(self.dicts))


def missing_variables(name, passed=""):
    missing = set()
    given = {name: date(2027, 6, 17) if name == "day" else AnyValue(1) for name in passed.split()} | GIVEN

    class Noting(dict):
        def __contains__(self, key):
            if not (is_known := super().__contains__(key)):
                missing.add(key)
            return is_known

    get_template(name).template.render(InnermostFirst(Noting(given)))
    return missing - {"forloop", "True"}


@pytest.mark.parametrize(("name", "passed"), FIXED_PARTS)
def test_a_fixed_part_asks_for_no_variable_of_the_page(name, passed):
    assert missing_variables(name, passed) == set()


def test_a_part_that_does_ask_is_noticed():
    assert "race" in missing_variables("game/_playfield.html")


def test_each_language_gets_its_own_rendering():
    page = Template('{% include_fixed "game/_options.html" %}')
    for language, word in [("en", "Burgundy"), ("nl", "Bordeaux"), ("en", "Burgundy")]:
        with translation.override(language):
            assert word in page.render(Context())
