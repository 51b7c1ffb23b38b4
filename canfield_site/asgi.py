"""The ASGI application."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canfield_site.settings")
django.setup()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from canfield_site.assets import with_static_files  # noqa: E402
from canfield_site.gatekeeping import with_forwarded_headers, with_origin_check  # noqa: E402
from canfield_site.monitoring import with_monitoring  # noqa: E402
from canfield_site.routing import socket_patterns  # noqa: E402
from canfield_site.serving.views import PooledViews  # noqa: E402
from game.realtime import background  # noqa: E402

_site = with_forwarded_headers(
    ProtocolTypeRouter(
        {
            "http": with_monitoring(with_static_files(PooledViews())),
            "websocket": with_origin_check(URLRouter(socket_patterns)),  # type: ignore[arg-type]
        }
    )
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # `canfield serve` starts these at once. Plain `daphne` has no start-up hook, so there the first request does.
    background.start()
    await _site(scope, receive, send)
