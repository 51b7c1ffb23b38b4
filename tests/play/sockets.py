"""/ws/play/ in the test's own thread: the real consumer, whose every wait is over at once."""

import json
from types import SimpleNamespace

from django.db import transaction

from game.play.consumer import PlayConsumer
from game.play.tabs import Tabs
from game.refusals import Refusal


async def _read(work, *args, **kwargs):
    return work(*args, **kwargs)


async def _write(work, *args, **kwargs):
    with transaction.atomic():
        return work(*args, **kwargs)


async def _write_together(store, item):
    return store([item])[0]


class Bus:
    process = "test"

    def listen(self, _topic, hear):
        self.hear = hear

    def publish(self, _topic, notice):
        self.hear(notice)


class Site:
    def __init__(self):
        writer = SimpleNamespace(write=_write, write_together=_write_together)
        sockets = SimpleNamespace(add=lambda *_: True)
        self._services = SimpleNamespace(read=_read, read_quickly=_read, write=_write, writer=writer, sockets=sockets)
        self._tabs = Tabs(Bus())

    def socket(self, visitor, hear=lambda _message: None):
        """`visitor` gives who is asking, and `hear` gets what is pushed. Gives the function that answers."""
        consumer = PlayConsumer(self._services, coach=None, tabs=self._tabs, watcher=lambda *_: None)
        consumer.handshake = SimpleNamespace(visitor=visitor, address="192.0.2.1")
        consumer.push = lambda _topic, text: hear(json.loads(text))

        def ask(request):
            try:
                consumer.answer(json.dumps(request)).send(None)
            except StopIteration as done:
                return done.value
            except Refusal as refusal:
                return consumer.describe(refusal)
            raise AssertionError("the consumer waits for something")

        return ask
