"""Completes a build: compiles the translations, without needing gettext, and packs the templates."""

from pathlib import Path
from typing import Any

import polib
from hatchling.builders.hooks.plugin.interface import BuildHookInterface


def compile_catalogs(locale_dir: Path) -> None:
    for source in locale_dir.glob("*/LC_MESSAGES/*.po"):
        polib.pofile(str(source)).save_as_mofile(str(source.with_suffix(".mo")))


class SiteBuildHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_catalogs(Path(self.root, "canfield_site", "locale"))
        # An editable install reads templates/ in place; a copy would shadow the package itself.
        if self.target_name == "wheel" and version != "editable":
            build_data["force_include"]["templates"] = "canfield_site/templates"
