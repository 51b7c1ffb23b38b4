"""Template tags that every page may use."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django import template
from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from game.pages.bundles import needs_of

register = template.Library()

# The paths of the pages that each place holds. Today has only the game page.
PLACES = {
    "practice": ("/practice/", "/puzzles/", "/lesson/", "/archive/", "/how-to-play/"),
    "play": ("/play/", "/duels/", "/races/", "/cups/"),
    "boards": ("/leaderboard/", "/groups/", "/players/"),
    "me": ("/profile/", "/reminder/", "/accounts/", "/replays/"),
}

MOST_FIXED_PARTS = 4096


@register.simple_tag
def include_fixed(name: str, **values: Hashable) -> SafeString:
    """Includes a part that follows from the language and these values. It is rendered once, without the request."""
    return _render_once(name, get_language(), **values)


@lru_cache(MOST_FIXED_PARTS)
def _render_once(name: str, language: str, **values: Hashable) -> SafeString:
    return render_to_string(name, {"LANGUAGES": settings.LANGUAGES, "LANGUAGE_CODE": language, **values})


@register.simple_tag
def other_languages() -> list[tuple[str, str]]:
    """Each under its own name, which Django's tag for this would translate."""
    return [(code, name) for code, name in settings.LANGUAGES if code != get_language()]


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>', static("game/art/icons.svg"), name
    )


@register.simple_tag(takes_context=True)
def current_place(context: template.Context) -> str:
    here = getattr(context.get("request"), "path", "")
    return next((place for place, paths in PLACES.items() if here.startswith(paths)), "")


@register.simple_tag
def nav_link(path: str, icon_name: str, label: str, css_class: str = "", place: str = "") -> SafeString:
    """Marked as current if it leads to that place."""
    is_current = path in PLACES.get(place, ())
    return format_html(
        '<a href="{path}" class="{css_class}" title="{label}"{current}>{icon}<span>{label}</span></a>',
        path=path,
        css_class=css_class,
        label=label,
        current=SafeString(' aria-current="page"' if is_current else ""),
        icon=icon(icon_name),
    )


@register.simple_tag(takes_context=True)
def absolute_static(context: template.Context, name: str) -> str:
    """For link previews. Error pages may have no request, or one for a host that is not ours."""
    request = context.get("request")
    try:
        return request.build_absolute_uri(static(name)) if request else f"{context.get('origin', '')}{static(name)}"
    except DisallowedHost:
        return static(name)


@register.simple_tag
def early_start_script() -> SafeString:
    return SafeString(settings.EARLY_START_SCRIPT)


@register.simple_tag
@cache
def preload_modules(entry: str) -> SafeString:
    """Names all that a module imports, so that the browser asks for it at once and not one level after another."""
    modules = needs_of(entry).at_once
    return format_html_join("", '<link rel="modulepreload" href="{}">', ((static(module),) for module in modules))
