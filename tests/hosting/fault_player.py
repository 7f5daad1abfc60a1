"""A client of the fault run, which knows what it was told and checks that against Redis."""

import asyncio
import contextlib
import json
import random

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.harness.client import Client, mutation
from tests.harness.stored import stored_table

UPDATES = """subscription($tableId: ID!, $after: String) {
  tableUpdates(tableId: $tableId, after: $after) {
    table { status game { decision { id moves { id kind } } } }
    events { __typename cursor text }
    resynchronised
  }
}"""
PLAY = mutation("play", ["tableId", "decisionId", "moveId", "noise"], "{ refusal { code } }")


class Player:
    """Follows its table through any web process, and repeats each answer until it is settled."""

    def __init__(self, run, table_id, seat, token):
        self.run, self.table_id, self.seat, self.token = run, table_id, seat, token
        self.chance = random.Random(f"{run.seed}-{len(run.players)}")
        self.events = []
        # By decision, in order: the noise, if the move was a Blast.
        self.acknowledged = {}
        self.answering = asyncio.Lock()
        self.finished = False
        self._noises = 0

    async def play(self):
        while not self.finished:
            with contextlib.suppress(OSError, WebSocketException):
                await self._follow(self.chance.choice(self.run.sites))
            self.run.counts["reconnections"] += not self.finished
            await asyncio.sleep(0.2)

    async def _follow(self, site):
        url = f"{site.url.replace('http', 'ws')}/graphql"
        async with connect(url, subprotocols=["graphql-transport-ws"], proxy=None) as socket:
            await socket.send(
                json.dumps({"type": "connection_init", "payload": {"token": self.token}})
            )
            await socket.recv()
            after = self.events[-1]["cursor"] if self.events else "0"
            payload = {"query": UPDATES, "variables": {"tableId": self.table_id, "after": after}}
            await socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
            decision = None
            while True:
                if decision and len(self.acknowledged) < self.run.most_moves:
                    if decision["id"] not in self.acknowledged:
                        await self._answer(decision)
                    decision = None
                try:
                    async with asyncio.timeout(0.2):
                        message = await socket.recv()
                except TimeoutError:
                    continue
                update = json.loads(message)["payload"]["data"]["tableUpdates"]
                if update["resynchronised"]:
                    assert self.run.counts["restores"], "a client was resynchronised for nothing"
                    self.run.counts["resynchronisations"] += 1
                    self.events = []
                self.events += update["events"]
                if table := update["table"]:
                    if table["status"] == "FINISHED":
                        self.finished = True
                        return
                    decision = table["game"]["decision"]

    async def _answer(self, decision):
        """Two writers race: each web process gets an answer at once, the same or another."""
        await asyncio.sleep(self.run.pace * self.chance.uniform(0, 2))
        moves = self.chance.choices(decision["moves"], k=len(self.run.sites))
        self._noises += 1
        noise = f"pew-{self.seat}-{self._noises}!"
        asked = {"tableId": self.table_id, "decisionId": decision["id"], "noise": noise}
        async with self.answering:
            codes = await asyncio.gather(
                *(
                    self._settle(site, asked | {"moveId": move["id"]})
                    for site, move in zip(self.run.sites, moves, strict=True)
                )
            )
            assert set(codes) <= {None, "STALE_DECISION"}, f"racing answers got {codes}"
            won = [move for move, code in zip(moves, codes, strict=True) if code is None]
            if won:
                assert won == [m for m in moves if m == won[0]], f"racing answers got {codes}"
                self.acknowledged[decision["id"]] = noise if won[0]["kind"] == "FIRE" else None
                self.run.counts["races between two different answers"] += len(won) == 1

    async def _settle(self, site, variables):
        while (code := await self._send(site, variables)) == "UNAVAILABLE":
            self.run.counts["retries"] += 1
            site = self.chance.choice(self.run.sites)
            await asyncio.sleep(0.2)
        return code

    async def _send(self, site, variables):
        try:
            reply = await self.run.http.post(
                f"{site.url}/graphql",
                json={"query": PLAY, "variables": variables},
                headers={"authorization": f"Bearer {self.token}"},
            )
        except httpx.TransportError:
            return "UNAVAILABLE"
        refusal = reply.json()["data"]["play"]["refusal"]
        return refusal and refusal["code"]

    def has_heard(self, line):
        return any(line in event["text"] for event in self.events)

    def moves_stored(self):
        stored = stored_table(self.run.redis.client(), self.table_id)
        return stored["game"]["fleets"][self.seat].get("moves_made", 0)

    def after_restore(self, acknowledged_at_backup):
        """What came after the backup is lost, as it must be. The cursor stays as it was."""
        kept = self.moves_stored()
        assert acknowledged_at_backup <= kept <= len(self.acknowledged), "the backup lacks a move"
        self.acknowledged = dict(list(self.acknowledged.items())[:kept])
        self.finished = False

    def check(self):
        log = Client(self.run.sites[0], self.token).events(self.table_id)
        assert self.events == log, "a subscriber's log differs from the stored one"
        made = self.moves_stored()
        assert made == len(self.acknowledged), "a move was lost, or applied twice"
        texts = " ".join(event["text"] for event in log)
        assert all(texts.count(noise) == 1 for noise in self.acknowledged.values() if noise)
        self.run.counts["acknowledged moves"] += made
