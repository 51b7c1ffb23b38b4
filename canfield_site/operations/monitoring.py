"""/healthz and /metrics. They answer ahead of Django, so a load balancer may call them by any host name."""

import os
from typing import Any

from django.conf import settings
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from game import clock
from game.club.models import SiteStatus
from game.queries.runs import add_no_action
from game.realtime.writer import Writer
from game.refusals import Unavailable


def with_monitoring(application: Any, writer: Writer) -> Any:
    async def route(scope: dict[str, Any], receive: Any, send: Any) -> None:
        path = scope["path"].rstrip("/")
        if path == "/healthz":
            await _respond(send, *await _health(writer))
        elif path == "/metrics" and settings.CANFIELD_METRICS_TOKEN:
            await _respond(send, *_metrics(scope))
        else:
            await application(scope, receive, send)

    return route


async def _health(writer: Writer) -> tuple[int, bytes]:
    """Writes the way that a move is written: a database that is locked or full still answers a read."""
    try:
        await writer.write_together(_write_probe, None)
    except Unavailable:
        return 503, b"The database does not take writes.\n"
    return 200, b"ok\n"


def _write_probe(checks: list[None]) -> list[None]:
    add_no_action()
    SiteStatus.objects.update_or_create(id=1, defaults={"health_checked_at": clock.now()})
    return checks


def _metrics(scope: dict[str, Any]) -> tuple[int, bytes]:
    offered = dict(scope["headers"]).get(b"authorization", b"")
    if not constant_time_compare(offered, f"Bearer {settings.CANFIELD_METRICS_TOKEN}"):
        return 403, b"Send the header Authorization: Bearer <CANFIELD_METRICS_TOKEN>.\n"
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return 200, generate_latest(registry)


async def _respond(send: Any, status: int, body: bytes) -> None:
    headers = [(b"content-type", CONTENT_TYPE_LATEST.encode()), (b"cache-control", b"no-store")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": body})
