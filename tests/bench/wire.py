"""Clients light enough to share a small machine with the server that they load."""

import asyncio
import contextlib
import gzip
import json
import re
import secrets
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

BROWSER_HEADERS = (
    "connection: keep-alive\r\n"
    'sec-ch-ua: "Chromium";v="140", "Not=A?Brand";v="24"\r\n'
    'sec-ch-ua-platform: "Android"\r\n'
    "sec-ch-ua-mobile: ?1\r\n"
    "user-agent: Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/140.0.0.0\r\n"
    "accept: */*\r\n"
    "sec-fetch-site: same-origin\r\n"
    "sec-fetch-mode: same-origin\r\n"
    "sec-fetch-dest: empty\r\n"
    "accept-encoding: gzip, deflate, br, zstd\r\n"
    "accept-language: en-GB,en;q=0.9\r\n"
)


class Connection:
    """One kept-alive HTTP connection."""

    def __init__(self, port):
        self.port, self.streams = port, None

    async def request(self, method, path, headers="", body=b""):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        head = f"{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n{headers}"
        writer.write(f"{head}content-length: {len(body)}\r\n\r\n".encode() + body)
        reply = self.head = await reader.readuntil(b"\r\n\r\n")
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
        step = table.take()
        decision = f"{table.id}:{step.decision}"
        ids = {"id": table.id, "decision": decision, "move": f"{decision}:{step.move}"}
        played = (await self.graphql(table.tokens[step.seat], PLAY, **ids))["play"]
        assert played["refusal"] is None, played
        return int(played["table"]["cursor"])

    def close(self):
        if self.streams:
            self.streams[1].close()


class Follower:
    """Keeps up with a table, and lets others wait for it. A page's `cursor` is a log position."""

    def __init__(self, port, table_id, token):
        self.port, self.table_id, self.token = port, table_id, token
        self.cursor = self.updates = 0
        self._moved = asyncio.Event()

    async def reached(self, cursor):
        await self._until(lambda: self.cursor >= cursor)

    async def caught_up(self, table, cursor):
        """With the move for which `Connection.play` returned `cursor`."""
        await self.reached(cursor)

    async def _until(self, check):
        while not check():
            await self._moved.wait()

    def _note(self, cursor):
        self.cursor, self.updates = int(cursor), self.updates + 1
        self._moved.set()
        self._moved = asyncio.Event()


class Page(Follower):
    """Polls and posts as the page of the commit does, with a browser's headers.

    One that is not `named` sends no id, so it is sent every change at once, by its poll.
    """

    def __init__(self, port, table_id, token, named=True):
        super().__init__(port, table_id, token)
        self.connection, self._posting = Connection(port), Connection(port)
        self.version, self.digests, self.decision, self.requests = "", {}, None, 0
        self._id, self._hold = named and secrets.token_hex(6), 20
        cookie = f"cookie: magblast_token={token}\r\n" if token else ""
        self.headers = f"{BROWSER_HEADERS}{cookie}hx-request: true\r\n"

    async def asked(self, decision):
        await self._until(lambda: self.decision == decision)

    async def caught_up(self, table, cursor):
        await self.reached(table.position)

    async def poll(self):
        hold = f"&hold={self._hold}" if self._is_named else ""
        path = f"/tables/{self.table_id}/updates?{self._shown}{hold}"
        return self._take(*await self.connection.request("GET", path, self.headers))

    async def post(self, decision, moves):
        path = f"/tables/{self.table_id}/move" + (f"?{self._shown}" if self._is_named else "")
        body = urlencode({"decision": decision, "moves": moves, "noise": "pew"}).encode()
        headers = f"{self.headers}content-type: application/x-www-form-urlencoded\r\n"
        self._take(*await self._posting.request("POST", path, headers, body))

    async def follow(self):
        with contextlib.closing(self.connection), contextlib.closing(self._posting):
            while True:
                await self.poll()

    @property
    def _is_named(self):
        # The pages of 9f4be60 have no id, and their versions have one part.
        return self._id and "_" in self.version

    @property
    def _shown(self):
        has = "".join(digest for _, digest in sorted(self.digests.items()))
        return f"at={self.version}&has={has}" + (f"&page={self._id}" if self._is_named else "")

    def _take(self, status, content):
        assert status in (200, 204), content
        self.requests += 1
        html = content.decode()
        marker = dict(re.findall(r'data-(\w+)(?:="(.*?)")?', html.partition(">")[0]))
        if marker and (not self.version or marker.get("from", self.version) == self.version):
            self.version, self._hold = marker["at"], 5 if "timed" in marker else 20
            self.digests.update(re.findall(r'id="([\w-]+)" data-has="([^"]+)"', html))
            if 'id="question"' in html:
                self.decision = "".join(re.findall(r'data-decision="(.*?)"', html))
            self._note(self.version.partition(".")[0])
        return status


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
