"""The ASGI application."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "canfield_site.settings")
django.setup()

# These import models, so Django must be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from django.urls import re_path  # noqa: E402

from canfield_site.assets import with_static_files  # noqa: E402
from canfield_site.gatekeeping import refuse_socket, with_forwarded_headers, with_origin_check  # noqa: E402
from canfield_site.monitoring import with_monitoring  # noqa: E402
from canfield_site.overrides.views import PooledViews  # noqa: E402
from canfield_site.wiring import SOCKETS, scheduler, writer  # noqa: E402

_site = with_forwarded_headers(
    ProtocolTypeRouter(
        {
            "http": with_monitoring(with_static_files(PooledViews(writer)), writer),
            "websocket": with_origin_check(URLRouter([*SOCKETS, re_path("", refuse_socket)])),  # type: ignore[arg-type, list-item]
        }
    )
)


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    # `canfield serve` starts it at once. Plain `daphne` has no start-up hook, so there the first request does.
    scheduler.start()
    await _site(scope, receive, send)
