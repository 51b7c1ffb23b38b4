"""The site's settings, with a script on every page that notes its faults. WebKit's driver does not report them."""

from pathlib import Path

from django.templatetags.static import static

from canfield_site import settings as site
from canfield_site.settings import *  # noqa: F403

MIDDLEWARE = [*site.MIDDLEWARE, f"{__name__}.add_watcher"]
STATICFILES_DIRS = [Path(__file__).with_name("static")]


def add_watcher(get_response):
    def middleware(request):
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            script = f'</title><script src="{static("watcher.js")}"></script>'
            response.content = response.content.replace(b"</title>", script.encode(), 1)
        return response

    return middleware
