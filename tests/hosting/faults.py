"""Games over two web processes and two workers, while those and Redis are killed at random.

    python -m tests.hosting.faults [--games 50] [--faults 100] [--seed 1]

The seed fixes the order of the faults and the clients' choices. Everything stays on loopback,
and the run gives up after a time that follows from its size.
"""

import argparse
import asyncio
import contextlib
import json
import random
import tempfile
import time
from collections import Counter

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.harness.client import Client, lobby, mutation
from tests.harness.processes import RedisServer, Site, WorkerProcess
from tests.harness.stored import stored_table

UPDATES = """subscription($tableId: ID!, $after: String) {
  tableUpdates(tableId: $tableId, after: $after) {
    table { status game { decision { id moves { id kind } } } }
    events { __typename cursor text }
  }
}"""
PLAY = mutation("play", ["tableId", "decisionId", "moveId", "noise"], "{ refusal { code } }")
# A random game asks each player for at least about this many moves.
MOVES_PER_PLAYER = 60
SECONDS_PER_FAULT = 2.5


class Player:
    """Follows its table through any web process, and repeats each answer until it is settled."""

    def __init__(self, run, table_id, seat, token):
        self.run, self.table_id, self.seat, self.token = run, table_id, seat, token
        self.chance = random.Random(f"{run.seed}-{len(run.players)}")
        self.events = []
        self.acknowledged = {}
        self.finished = False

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
            async for message in socket:
                update = json.loads(message)["payload"]["data"]["tableUpdates"]
                self.events += update["events"]
                if table := update["table"]:
                    if table["status"] == "FINISHED":
                        self.finished = True
                        return
                    decision = table["game"]["decision"]
                    if decision and decision["id"] not in self.acknowledged:
                        await self._answer(decision)

    async def _answer(self, decision):
        await asyncio.sleep(self.run.pace * self.chance.uniform(0, 2))
        move = self.chance.choice(decision["moves"])
        noise = f"pew-{self.seat}-{len(self.acknowledged)}!"
        answer = {"decisionId": decision["id"], "moveId": move["id"], "noise": noise}
        while (code := await self._send({"tableId": self.table_id, **answer})) == "UNAVAILABLE":
            self.run.counts["retries"] += 1
            await asyncio.sleep(0.2)
        assert code in (None, "STALE_DECISION"), code
        if code is None:
            self.acknowledged[decision["id"]] = noise if move["kind"] == "FIRE" else None

    async def _send(self, variables):
        try:
            reply = await self.run.http.post(
                f"{self.chance.choice(self.run.sites).url}/graphql",
                json={"query": PLAY, "variables": variables},
                headers={"authorization": f"Bearer {self.token}"},
            )
        except httpx.TransportError:
            return "UNAVAILABLE"
        refusal = reply.json()["data"]["play"]["refusal"]
        return refusal and refusal["code"]

    def check(self):
        log = Client(self.run.sites[0], self.token).events(self.table_id)
        assert self.events == log, "a subscriber's log differs from the stored one"
        stored = stored_table(self.run.redis.client(), self.table_id)
        made = stored["game"]["fleets"][self.seat]["moves_made"]
        assert made == len(self.acknowledged), "a move was lost, or applied twice"
        texts = " ".join(event["text"] for event in log)
        assert all(texts.count(noise) == 1 for noise in self.acknowledged.values() if noise)
        self.run.counts["acknowledged moves"] += made


class Run:
    def __init__(self, folder, stack, games, faults, seed):
        self.seed, self.faults = seed, faults
        self.counts = Counter()
        # Slow enough that the games last as long as the faults.
        self.pace = faults * SECONDS_PER_FAULT / MOVES_PER_PLAYER
        self.redis = stack.enter_context(RedisServer(folder, durable=True))
        web = folder, self.redis.url, "--no-worker"
        self.sites = [stack.enter_context(Site(*web, MAGBLAST_RATE_LIMITS="off")) for _ in "ab"]
        workers = [stack.enter_context(WorkerProcess(folder, self.redis.url, n)) for n in "ab"]
        self.servers = [self.redis, *self.sites, *workers]
        self.players = []
        for _ in range(games):
            table_id, *clients = lobby(self.sites[0], "Ann", "Bob", botPauseSeconds=0.05)
            clients[0].do("addBot", tableId=table_id, level="CADET")
            clients[0].do("startGame", tableId=table_id)
            for seat, client in enumerate(clients):
                self.players.append(Player(self, table_id, seat, client.token))

    async def play(self):
        async with (
            asyncio.timeout(120 + 10 * self.faults + 5 * len(self.players)),
            httpx.AsyncClient(timeout=10, verify=False, trust_env=False) as self.http,
            asyncio.TaskGroup() as tasks,
        ):
            for player in self.players:
                tasks.create_task(player.play())
            await asyncio.to_thread(self._break_things)
            unfinished = {player.table_id for player in self.players if not player.finished}
            self.counts["games still running at the last fault"] = len(unfinished)
            self.pace = 0

    def _break_things(self):
        chance, victims = random.Random(self.seed), []
        for _ in range(self.faults):
            victims = victims or chance.sample(self.servers, len(self.servers))
            victim = victims.pop()
            time.sleep(chance.uniform(0.5, 2))
            victim.kill()
            time.sleep(chance.uniform(0, 0.5))
            victim.start()
            self.counts["faults"] += 1


def run_faults(folder, games, faults, seed):
    with contextlib.ExitStack() as stack:
        run = Run(folder, stack, games, faults, seed)
        asyncio.run(run.play())
        for player in run.players:
            player.check()
        assert [line for server in run.servers for line in server.exceptions] == []
    return run.counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for flag, default in (("--games", 50), ("--faults", 100), ("--seed", 1)):
        parser.add_argument(flag, type=int, default=default)
    with tempfile.TemporaryDirectory() as scratch:
        counts = run_faults(scratch, **vars(parser.parse_args()))
    print("Every game finished. No move was lost or applied twice, and every log is whole.")
    for name, count in counts.items():
        print(f"{count:8,}  {name}")
