"""The line between a browser and a server: a TCP relay on loopback that can be slow, stall, go dead or be cut."""

import asyncio
import threading
from contextlib import suppress


class Line:
    """Stands in for the server: `visit(line)`."""

    def __init__(self, server, round_trip_ms=0):
        self.round_trip_ms = round_trip_ms
        self.bytes_received = 0
        self._server_port = server.port
        self._connections = set()
        self._dead = set()
        self._is_cut = False
        self._flowing = {"requests": asyncio.Event(), "replies": asyncio.Event()}
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        self.mend()

    def stall(self, direction):
        """Holds back the "requests" or the "replies" until `mend`."""
        self._do(self._flowing[direction].clear)

    def go_dead(self):
        """The open connections swallow everything from now on, and never close. New ones work."""
        self._do(lambda: self._dead.update(self._connections))

    def cut(self):
        """Drops every connection with what it holds, and refuses new ones until `mend`."""
        self._is_cut = True
        self._run(self._drop_connections())

    def mend(self):
        self._is_cut = False
        for flowing in self._flowing.values():
            self._do(flowing.set)

    def close(self):
        self._do(self._listener.close)
        self.cut()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def _do(self, function):
        async def call():
            function()

        self._run(call())

    async def _drop_connections(self):
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    async def _relay(self, from_browser, to_browser):
        connection, writers = asyncio.current_task(), [to_browser]
        self._connections.add(connection)
        with suppress(ExceptionGroup, OSError, asyncio.CancelledError):
            if not self._is_cut:
                from_server, to_server = await asyncio.open_connection("127.0.0.1", self._server_port)
                writers.append(to_server)
                async with asyncio.TaskGroup() as tasks:
                    for way in (("requests", from_browser, to_server), ("replies", from_server, to_browser)):
                        direction, reader, writer = way
                        under_way = asyncio.Queue()
                        tasks.create_task(self._take(reader, under_way))
                        tasks.create_task(self._deliver(connection, direction, under_way, writer))
        self._connections.discard(connection)
        for writer in writers:
            writer.close()

    async def _take(self, reader, under_way):
        data = True
        while data:
            data = await reader.read(65536)
            under_way.put_nowait((self._loop.time() + self.round_trip_ms / 2000, data))

    async def _deliver(self, connection, direction, under_way, writer):
        while True:
            due, data = await under_way.get()
            await asyncio.sleep(due - self._loop.time())
            await self._flowing[direction].wait()
            if connection in self._dead:
                continue
            if not data:
                raise ConnectionResetError
            self.bytes_received += len(data) if direction == "replies" else 0
            writer.write(data)
