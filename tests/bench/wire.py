"""Clients light enough to share a small machine with the server that they load."""

import asyncio
import contextlib
import gzip
import json
import re
from urllib.parse import urlencode

from websockets.asyncio.client import connect

# All that a client needs in order to draw the table and offer the moves.
FULL_VIEW = """{
  id status cursor mySeat
  seats { number name bot isHost }
  game {
    round phase activeSeat winner actionDeckSize shipDeckSize
    hand { id kind name text resources }
    stack { seat card { id kind } target { id } }
    fleets {
      seat eliminated handSize squadronsOut { id kind } hazards { card { id kind } playedBy }
      commandShip { id name hull damage ability usesLeft }
      ships { id name shipClass hull damage speed turrets zone hasFired }
    }
    decision {
      id kind prompt deadline
      moves { id kind label card { id } ship { id } target { id } zone seat }
    }
  }
}"""
VIEW = f"query($id: ID!) {{ table(id: $id) {FULL_VIEW} }}"
PUSHED = f"""subscription($id: ID!) {{
  tableUpdates(tableId: $id) {{ table {FULL_VIEW} events {{ cursor text }} }}
}}"""
PLAY = """mutation($id: ID!, $decision: ID!, $move: ID!) {
  play(tableId: $id, decisionId: $decision, moveId: $move, noise: "pew") {
    table { cursor game { phase } } refusal { code }
  }
}"""


class Connection:
    """One kept-alive HTTP connection."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def request(self, method, path, headers="", body=b""):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        head = f"{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n{headers}"
        writer.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        reply = await reader.readuntil(b"\r\n\r\n")
        length = re.search(rb"content-length: (\d+)", reply)
        content = await reader.readexactly(int(length[1])) if length else b""
        return int(reply[9:12]), gzip.decompress(content) if b"gzip" in reply else content

    async def graphql(self, token, query, **variables):
        headers = f"authorization: Bearer {token}\r\ncontent-type: application/json\r\n"
        body = json.dumps({"query": query, "variables": variables}).encode()
        _, content = await self.request(
            "POST", "/graphql", f"{headers}accept-encoding: gzip\r\n", body
        )
        assert b'"errors"' not in content, content
        return json.loads(content)["data"]

    async def play(self, table):
        """Make the table's next scripted move. Returns the cursor after it."""
        step = table.steps.popleft()
        decision = f"{table.id}:{step.decision}"
        ids = {"id": table.id, "decision": decision, "move": f"{decision}:{step.move.key}"}
        played = (await self.graphql(table.tokens[step.seat], PLAY, **ids))["play"]
        assert played["refusal"] is None, played
        return int(played["table"]["cursor"])

    def close(self):
        if self.streams:
            self.streams[1].close()


class Follower:
    """Keeps up with a table, and lets others wait until it has reached a cursor."""

    def __init__(self, port, table_id, token):
        self.port, self.table_id, self.token = port, table_id, token
        self.cursor = self.updates = 0
        self._moved = asyncio.Event()

    async def reached(self, cursor):
        while self.cursor < cursor:
            self._moved.clear()
            await self._moved.wait()

    def _note(self, cursor):
        self.cursor, self.updates = int(cursor), self.updates + 1
        self._moved.set()


class Page(Follower):
    """Polls as the table's page does."""

    def __init__(self, port, table_id, token):
        super().__init__(port, table_id, token)
        self.connection, self.version, self.digests = Connection(port), "", {}
        cookie = f"cookie: magblast_token={token}\r\n" if token else ""
        self.headers = f"{cookie}hx-request: true\r\naccept-encoding: gzip\r\n"

    async def poll(self):
        has = "".join(digest for _, digest in sorted(self.digests.items()))
        path = f"/tables/{self.table_id}/updates?{urlencode({'at': self.version, 'has': has})}"
        status, content = await self.connection.request("GET", path, self.headers)
        assert status in (200, 204), content
        if status == 200:
            html = content.decode()
            self.version = re.search(r'data-at="([^"]+)"', html)[1]
            self.digests.update(re.findall(r'id="(\w+)" data-has="([^"]+)"', html))
            self._note(self.version.partition(".")[0])
        return status

    async def follow(self):
        with contextlib.closing(self.connection):
            while True:
                await self.poll()


class Subscriber(Follower):
    """Is pushed the full view, over a compressed socket."""

    async def follow(self):
        url, protocols = f"ws://127.0.0.1:{self.port}/graphql", ["graphql-transport-ws"]
        async with connect(url, subprotocols=protocols, proxy=None, open_timeout=60) as socket:
            await socket.send(
                json.dumps({"type": "connection_init", "payload": {"token": self.token}})
            )
            await socket.recv()
            payload = {"query": PUSHED, "variables": {"id": self.table_id}}
            await socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
            async for message in socket:
                self._note(re.search(r'"cursor":"(\d+)"', message)[1])


@contextlib.asynccontextmanager
async def attached(kind, port, tables, spectators=0):
    """A follower for each seat, and more for spectators. Yields them by table."""
    followers, running = {}, []
    async with asyncio.TaskGroup() as tasks:
        for table in tables:
            tokens = table.tokens + [None] * spectators
            followers[table.id] = [kind(port, table.id, token) for token in tokens]
            running += [tasks.create_task(each.follow()) for each in followers[table.id]]
            for each in followers[table.id]:
                await each.reached(1)
        await asyncio.sleep(0.5)
        yield followers
        for task in running:
            task.cancel()
