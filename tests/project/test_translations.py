import hashlib
import re
import subprocess
import sys
from pathlib import Path

import polib
import pytest
from django.conf import settings
from django.utils import translation

from canfield_site.locale.build_hook import compile_catalogs
from game.players.names import guest_name
from tests.support.checkout import copy_source
from tests.support.programs import require
from tests.support.server import ROOT

TRANSLATED = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]


def make_messages(source):
    require("xgettext")
    programs = Path(sys.executable).parent
    subprocess.run(["make", "messages", f"BIN={programs}", "--old-file=.venv/dev.stamp"], cwd=source, check=True)


def catalog_of(source, language, domain):
    return polib.pofile(str(source / f"canfield_site/locale/{translation.to_locale(language)}/LC_MESSAGES/{domain}.po"))


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    source = copy_source(tmp_path_factory.mktemp("source"))
    make_messages(source)
    return source


@pytest.mark.parametrize("language", TRANSLATED)
@pytest.mark.parametrize("domain", ["django", "djangojs"])
def test_every_string_in_the_source_is_translated(extracted, tmp_path, language, domain):
    catalog = catalog_of(extracted, language, domain)

    assert len(catalog.translated_entries()) > 100
    assert [entry.msgid for entry in catalog.untranslated_entries() + catalog.fuzzy_entries()] == []
    subprocess.run(["msgfmt", "--check-format", "-o", tmp_path / "checked.mo", catalog.fpath], check=True)


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_cards_have_a_drawing_of_each_index(language):
    drawn = set(re.findall(r'id="rank-(\w+)"', (ROOT / "canfield_site/static/game/art/cards.svg").read_text()))
    indices = {entry.msgstr for entry in catalog_of(ROOT, language, "djangojs") if entry.msgctxt == "card index"}

    assert len(indices) == 3
    assert indices <= drawn


@pytest.mark.parametrize(
    ("language", "example", "digest"),
    [("en", "Keen Zebra 31", "86258b9111cc"), ("nl", "Koene Zwaan 31", "dcaf6beadfcc")],
)
def test_a_cookie_gives_the_name_that_it_gave_in_release_1_0(language, example, digest):
    with translation.override(language):
        assert guest_name("c0ffee") == example
        names = " ".join(guest_name(f"{number:x}") for number in range(5000))

    assert hashlib.sha256(names.encode()).hexdigest().startswith(digest)


def test_a_third_language_takes_one_setting_and_its_catalogs(tmp_path, serve):
    source = copy_source(tmp_path / "source")
    with (source / "canfield_site/settings/__init__.py").open("a") as file:
        file.write('LANGUAGES += [("pt-br", "Português")]\n')
    make_messages(source)
    texts = {
        "Restart": "Recomeçar",
        "Reserve": "Reserva",
        "Brave Bright ": "Valente",
        "Badger Beaver": "Lontra",
        "%(adjective)s": "%(animal)s %(adjective)s %(number)d",
    }
    for domain in ("django", "djangojs"):
        catalog = catalog_of(source, "pt-br", domain)
        for entry in catalog:
            entry.msgstr = texts.get(entry.msgid[:13], "")
        catalog.save()
    compile_catalogs(source / "canfield_site/locale")

    player = serve(program=[sys.executable, source / "manage.py"]).player(headers={"Accept-Language": "pt-BR"})
    page = player.get("/").text
    switcher = re.search(r'<form id="language-form".*?</form>', page, re.DOTALL)[0]

    assert '<html lang="pt-br">' in page
    assert "Recomeçar" in page
    assert re.search(r"Lontra Valente \d\d", player.get("/api/visit/").json()["name"])
    assert '"Reserva"' in player.get(re.search(r'"(/i18n/[^"]+)"', page)[1]).text
    assert re.findall(r'name="language" value="([^"]+)"', switcher) == [code for code, _ in settings.LANGUAGES]
