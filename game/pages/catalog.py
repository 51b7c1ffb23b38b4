"""The translations of the page's scripts, at an address that changes with them."""

import hashlib
from functools import cache

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.urls import reverse
from django.utils import translation
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

_render_catalog = JavaScriptCatalog.as_view(packages=["canfield_site"])


@cache
def _version() -> str:
    catalogs = sorted(settings.LOCALE_PATHS[0].glob("*/LC_MESSAGES/djangojs.mo"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in catalogs)).hexdigest()[:12]


def catalog_address() -> str:
    return reverse("javascript-catalog", args=[_version(), translation.get_language()])


def catalog_url(request: HttpRequest) -> dict[str, str]:
    """A context processor."""
    return {"catalog_url": catalog_address()}


@cache_control(public=True, max_age=365 * 24 * 3600, immutable=True)
def catalog(request: HttpRequest, version: str, language: str) -> HttpResponseBase:
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return _render_catalog(request)
