"""The service worker, with the pages that it shows until the server answers, or when it cannot be reached.

Those pages are rendered without the request, so they hold nobody's name or token. They travel inside the worker's
script, which keeps them of one version with the files that it fetches.
"""

import json
import re
from functools import lru_cache

from csp.utils import build_policy
from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.club.models import club_of
from game.pages.bundles import needs_of
from game.pages.catalog import catalog_address
from game.pages.shared import shared_page, stamp_of

# By the name of their route.
PAGES = {
    "play": "game/play.html",
    "practice": "game/practice.html",
    "puzzles": "puzzles/page.html",
    "lesson": "game/lesson.html",
    "lesson-threes": "game/lesson_threes.html",
}


@require_safe
@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    language = request.GET.get("language", settings.LANGUAGE_CODE)
    if language not in dict(settings.LANGUAGES):
        raise Http404
    club, origin = club_of(request), f"{request.scheme}://{request.get_host()}"
    return HttpResponse(
        _script(language, club.name, club.notice, origin), content_type="text/javascript; charset=utf-8"
    )


@lru_cache(maxsize=32)
def _script(language: str, site_name: str, notice: str, origin: str) -> str:
    with translation.override(language):
        catalog = catalog_address()
    pages = {reverse(route): shared_page(page, language, site_name, notice, origin) for route, page in PAGES.items()}
    html = "".join(pages.values())
    site = {
        "cache": f"canfield-{stamp_of(html)}",
        "pages": pages,
        "stamp": stamp_of(pages[reverse("play")]),
        "headers": {"Content-Type": "text/html; charset=utf-8", "Content-Security-Policy": build_policy()},
        "icon": static("game/icons/icon-192.png"),
        "files": [catalog, *map(static, _files_needed(html))],
    }
    return f"self.site = {json.dumps(site)};\nimportScripts({json.dumps(static('game/js/offline/worker.js'))});\n"


def _files_needed(html: str) -> list[str]:
    """The static files that the pages name, and all that those import or name in turn."""
    names = re.findall(rf'(?:href|src)="{re.escape(static(""))}([^"#]+)', html)
    return sorted({needed for name in names for needed in needs_of(name).ever})
