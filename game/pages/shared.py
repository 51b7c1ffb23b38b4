"""Pages that are the same for everyone. Rendered without a request, they can hold nothing of a visitor's."""

import hashlib
from functools import lru_cache

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import translation

from game.club.models import club_of
from game.pages.catalog import catalog_address


@lru_cache(maxsize=32)
def shared_page(template: str, language: str, site_name: str, notice: str, origin: str) -> str:
    with translation.override(language):
        club = {"name": site_name, "notice": notice}
        return render_to_string(template, {"catalog_url": catalog_address(), "club": club, "origin": origin})


def game_page(request: HttpRequest) -> str:
    club, origin = club_of(request), f"{request.scheme}://{request.get_host()}"
    return shared_page("game/play.html", translation.get_language(), club.name, club.notice, origin)


@lru_cache(maxsize=32)
def stamp_of(html: str) -> str:
    return hashlib.sha256(html.encode()).hexdigest()[:12]
