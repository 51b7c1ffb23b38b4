"""Two applications for plain Daphne to serve beside ours: a bare echo, and a stock consumer that inserts one row."""

from typing import Any

import django
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.db import connection, models

from canfield_site.settings import DATABASES

# The site's database settings, and the stock consumer at its best: it keeps its connection and has no channel layer.
settings.configure(DATABASES={"default": DATABASES["default"] | {"CONN_MAX_AGE": None}})
django.setup()


class Move(models.Model):
    run = models.CharField(max_length=16)
    seq = models.IntegerField()
    action = models.CharField(max_length=6)

    class Meta:
        app_label = "baseline"

    def __str__(self) -> str:
        return self.action


if Move._meta.db_table not in connection.introspection.table_names():
    with connection.schema_editor() as editor:
        editor.create_model(Move)


class StockConsumer(AsyncJsonWebsocketConsumer):
    async def receive_json(self, content: dict[str, Any], **kwargs: Any) -> None:
        move = Move(run=content["run"], seq=content["seq"], action=content["action"])
        await database_sync_to_async(move.save)()
        await self.send_json(content)


stock = StockConsumer.as_asgi()


async def echo(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.accept"})
    while (message := await receive())["type"] == "websocket.receive":
        await send({"type": "websocket.send", "text": message["text"]})
