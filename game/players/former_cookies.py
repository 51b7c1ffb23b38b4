"""Releases 1.0 and 1.1 used Django's names for cookies, which other apps on the host use too.

Such a cookie stands in until the browser has the site's own. It is only ever read, since it may be another app's.
"""

from collections.abc import Mapping

from django.conf import settings


def stand_ins(cookies: Mapping[str, str]) -> dict[str, str]:
    """The values of former cookies, by the name of each of the site's own that the browser lacks."""
    former_names = {
        settings.SESSION_COOKIE_NAME: "sessionid",
        settings.CSRF_COOKIE_NAME: "csrftoken",
        settings.LANGUAGE_COOKIE_NAME: "django_language",
    }
    return {name: cookies[former] for name, former in former_names.items() if former in cookies and name not in cookies}
