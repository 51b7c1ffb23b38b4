"""Refuses what no view could use, so that none has to look out for it."""

import codecs
import logging
import re
from collections.abc import Callable
from typing import Any

from django.core import exceptions
from django.db import DataError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.http.multipartparser import MultiPartParserError

from canfield_site.refusals import show
from game.refusals import BadRequest

logger = logging.getLogger(__name__)

# PostgreSQL takes no NUL, and no database takes half of a surrogate pair.
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")
LARGEST_ID = 2**63 - 1
_BAD_VALUES = (DataError, exceptions.FieldDoesNotExist, exceptions.ValidationError, OverflowError, ValueError)


class ScreeningMiddleware:
    """Stands ahead of all middleware that reads a cookie, a query or a form."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # A bad cookie would come again with every request, so it counts as absent.
        request.COOKIES = {name: value for name, value in request.COOKIES.items() if not _UNSTORABLE.search(value)}
        # As with bytes that are no text, so that the view says what it cannot find.
        request.META["QUERY_STRING"] = request.META.get("QUERY_STRING", "").replace("%00", "%EF%BF%BD")
        if "*=" in request.META.get("HTTP_ACCEPT", ""):  # Such a parameter can name a charset that does not exist.
            del request.META["HTTP_ACCEPT"]
        if not _is_readable(request):
            return show(request, BadRequest(), knows_visitor=False)
        return self.get_response(request)

    def process_view(self, request: HttpRequest, _view: object, _parts: object, named_parts: dict[str, Any]) -> None:
        for name, part in named_parts.items():
            if isinstance(part, str):  # As in the query.
                named_parts[name] = _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", part)
            elif type(part) is int and part > LARGEST_ID:
                raise Http404

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """Django's admin hands its query and its selected rows to the database as they came."""
        if request.resolver_match and request.resolver_match.app_name == "admin" and isinstance(exception, _BAD_VALUES):
            logger.warning("The admin could not use a value in a request for %r: %r", request.path, exception)
            return show(request, BadRequest(), knows_visitor=False)
        return None


def _is_readable(request: HttpRequest) -> bool:
    if request.encoding and codecs.lookup(request.encoding).name == "utf-8":
        request.encoding = "utf-8"  # Django knows it by one spelling only.
    try:
        fields = [*request.GET.lists(), *request.POST.lists()]
    except (exceptions.BadRequest, exceptions.SuspiciousOperation, MultiPartParserError, LookupError, ValueError):
        return False
    return not any(_UNSTORABLE.search(text) for name, values in fields for text in (name, *map(str, values)))
