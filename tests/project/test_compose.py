import re

from tests.support.server import ROOT

# The image sets the first, the second is for development, and the solver finds a place for its cache by itself.
NOT_FOR_A_CONTAINER = {"CANFIELD_DATA_DIR", "CANFIELD_DEBUG", "NUMBA_CACHE_DIR"}


def test_compose_passes_on_every_documented_setting():
    table = (ROOT / "docs" / "hosting.md").read_text().partition("## Settings")[2].partition("\n## ")[0]
    names = re.findall(r"`([A-Z_]+)`", " ".join(re.findall(r"^\|(.*?)\|", table, re.MULTILINE)))
    passed_on = re.findall(r"^ +([A-Z_]+): \$\{\1:-\}$", (ROOT / "compose.yaml").read_text(), re.MULTILINE)

    assert {*passed_on, "DATABASE_URL", "REDIS_URL"} == set(names) - NOT_FOR_A_CONTAINER
