"""Pages that are the same for everyone. Rendered without a request, they can hold nothing of a visitor's."""

from functools import lru_cache

from django.template.loader import render_to_string
from django.utils import translation

from game.pages.catalog import catalog_address


@lru_cache(maxsize=32)
def shared_page(template: str, language: str, site_name: str, notice: str, origin: str) -> str:
    with translation.override(language):
        club = {"name": site_name, "notice": notice}
        return render_to_string(template, {"catalog_url": catalog_address(), "club": club, "origin": origin})
