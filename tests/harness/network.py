"""A loopback proxy in front of a site, which loses traffic as a phone's network does."""

import asyncio
import re
import threading
from dataclasses import dataclass

from tests.harness.processes import wait_until


@dataclass(eq=False)
class _Connection:
    writers: tuple
    request: bytes = b""
    # A silent connection stays open, and nothing passes.
    sends: bool = True
    receives: bool = True
    answered: bool = True

    @property
    def is_waiting(self):
        return self.receives and not self.answered

    @property
    def is_held(self):
        """A poll, which the site answers when it has news."""
        return self.is_waiting and bool(re.search(rb"hold=[1-9]", self.request))

    def close(self):
        for writer in self.writers:
            writer.transport.abort()


class Network:
    """Has the site's `url` and `redis_url`, so that it can stand in for it."""

    def __init__(self, site):
        self.site, self.redis_url = site, site.redis_url
        # The first line of each request that reached the site.
        self.requests = []
        self._connections = set()
        self._online = True
        self._reply_to_lose = None
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever)

    def __enter__(self):
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._relay, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *error):
        self.go_offline()
        self._run(self._finish())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def count(self, part):
        return sum(part in request for request in self.requests)

    def go_offline(self):
        """Every connection is reset, new ones too."""
        self._online = False
        self._each(_Connection.close)

    def go_online(self):
        self._online = True

    def go_silent(self, part="", polled=True):
        """The open connections whose last request holds `part` swallow everything from now on.

        If the site is `polled`, it waits until a poll is held, since one that came later might
        take a new connection.
        """

        async def silence():
            if polled and not any(each.is_held for each in self._connections):
                return False
            for connection in self._connections:
                if part.encode() in connection.request:
                    connection.sends = connection.receives = False
            return True

        wait_until(lambda: self._run(silence()), what="a held poll")

    def settle(self):
        """Waits for the site's replies, except for those that are held or will be lost."""

        async def is_settled():
            return all(each.is_held for each in self._connections if each.is_waiting)

        wait_until(lambda: self._run(is_settled()), what="the site's replies")

    def lose_reply(self, part):
        """The next request that holds `part` arrives, and its reply is swallowed."""
        self._reply_to_lose = part.encode()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    def _each(self, action):
        async def apply():
            for connection in list(self._connections):
                action(connection)

        self._run(apply())

    async def _finish(self):
        self._server.close()
        # A connection that was being accepted starts its tasks only afterwards.
        while others := asyncio.all_tasks() - {asyncio.current_task()}:
            await asyncio.gather(*others, return_exceptions=True)

    async def _relay(self, reader, writer):
        try:
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.site.port)
        except ConnectionError:
            writer.transport.abort()
            return
        connection = _Connection((writer, far_writer))
        self._connections.add(connection)

        async def send():
            while self._online and (data := await reader.read(65536)):
                if connection.sends:
                    self._note(connection, data)
                    far_writer.write(data)

        async def receive():
            while data := await far_reader.read(65536):
                connection.answered = True
                if connection.receives:
                    writer.write(data)

        pumps = [asyncio.create_task(send()), asyncio.create_task(receive())]
        await asyncio.wait(pumps, return_when=asyncio.FIRST_COMPLETED)
        connection.close()
        self._connections.discard(connection)
        await asyncio.gather(*pumps, return_exceptions=True)

    def _note(self, connection, data):
        if data.startswith((b"GET ", b"POST ")):
            connection.request = data.partition(b"\r\n")[0]
            connection.answered = False
            self.requests.append(connection.request.decode())
            if self._reply_to_lose and self._reply_to_lose in connection.request:
                connection.receives, self._reply_to_lose = False, None
