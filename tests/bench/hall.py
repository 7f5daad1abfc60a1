"""A school hall: 200 players from one address play a tournament, with the default rate limits."""

import asyncio
import contextlib
import json
import random
import re
import time
from collections import Counter, defaultdict

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.bench.rig import cpu_seconds, rig
from tests.bench.wire import BROWSER_HEADERS, PLAY, Connection, Page
from tests.harness.forms import form_of

PLAYERS, ROUNDS, JOINING_SECONDS = 200, 3, 20
# Games of two rounds are long enough to fill the rate limits' windows.
CREATE = f"""mutation {{ createTournament(name: "Hall", settings: {{
  rounds: {ROUNDS}, breakSeconds: null, options: {{rounds: 2}} }}) {{ tournament {{ id }} }} }}"""
START = "mutation($id: ID!) { startRound(tournamentId: $id) { refusal { code } } }"
STATE = "query($id: ID!) { tournament(id: $id) { status standings { games } } }"
DECISIONS = """subscription($id: ID!) { tableUpdates(tableId: $id) {
  refusal { code } table { status game { decision { id moves { id kind } } } } } }"""
_WANTED = ("FIRE", "END_PHASE", "PASS")


class Phone:
    """Makes the requests of a tournament's page and of a table's. It picks moves by GraphQL."""

    def __init__(self, hall, number):
        self.hall, self.number, self.chance = hall, number, random.Random(number)
        self.port, self.waiting = hall.bench.site.port, asyncio.Event()
        self.last_table = ""

    async def join(self):
        await asyncio.sleep(self.chance.uniform(0, JOINING_SECONDS))
        site = self.hall.bench.site.url
        async with httpx.AsyncClient(
            base_url=site, follow_redirects=True, verify=False, trust_env=False, timeout=60
        ) as browser:
            form = form_of(await browser.get(self.hall.path), "Join", name=f"Pupil {self.number}")
            page = await browser.post(form.action, data=form.fields)
            assert "You are in" in page.text, "a player was refused at the door"
            self.token = browser.cookies["magblast_token"]
        self.headers = f"{BROWSER_HEADERS}cookie: magblast_token={self.token}\r\n"

    async def play(self):
        async with self._polling("/me/news", 3):
            for round_ in range(ROUNDS):
                async with self._polling(f"{self.hall.path}/board", 4):
                    table_id = await self._wait_for_table()
                self.hall.told_at[round_].append(time.perf_counter())
                await self._get(None, f"/tables/{table_id}")
                page = asyncio.create_task(Page(self.port, table_id, self.token).follow())
                async with self._polling(f"/tables/{table_id}/tournament", 10):
                    await self._stay_at(table_id)
                self.hall.end(page)
                self.last_table = table_id

    async def _wait_for_table(self):
        html = await self._get(None, self.hall.path)
        with contextlib.closing(Connection(self.port)) as connection:
            while True:
                if found := re.search(r'name="version"\s+value="(\w+)"', html):
                    version = found[1]
                    if "is being played" not in html:
                        self.waiting.set()
                asked = f"{self.hall.path}/own?version={version}&table={self.last_table}"
                began = time.perf_counter()
                html = await self._get(connection, asked)
                if table := re.search(r"hx-redirect: /tables/(\w+)", connection.head.decode()):
                    self.waiting.clear()
                    return table[1]
                # The page asks again at its next tick, which comes each second.
                await asyncio.sleep(-(time.perf_counter() - began) % 1)

    async def _stay_at(self, table_id):
        while True:
            try:
                return await self._play_at(table_id)
            except ConnectionClosed as closed:
                self.hall.refused[f"a socket: {closed}"[:50]] += 1

    async def _play_at(self, table_id):
        url, protocols = f"ws://127.0.0.1:{self.port}/graphql", ["graphql-transport-ws"]
        answered = None
        async with connect(url, subprotocols=protocols, proxy=None, open_timeout=60) as socket:
            await socket.send(
                json.dumps({"type": "connection_init", "payload": {"token": self.token}})
            )
            await socket.recv()
            payload = {"query": DECISIONS, "variables": {"id": table_id}}
            await socket.send(json.dumps({"type": "subscribe", "id": "1", "payload": payload}))
            async for message in socket:
                table = json.loads(message)["payload"]["data"]["tableUpdates"]["table"]
                assert table, message
                if table["status"] == "FINISHED":
                    return
                if (decision := table["game"]["decision"]) and decision["id"] != answered:
                    answered = decision["id"]
                    await self._answer(table_id, decision)

    async def _answer(self, table_id, decision):
        await asyncio.sleep(self.hall.bench.run.pace * self.chance.uniform(0.5, 1.5))
        moves = decision["moves"]
        move = next((m for kind in _WANTED for m in moves if m["kind"] == kind), moves[0])
        with contextlib.closing(Connection(self.port)) as connection:
            ids = {"id": table_id, "decision": decision["id"], "move": move["id"]}
            refusal = (await connection.graphql(self.token, PLAY, **ids))["play"]["refusal"]
        self.hall.counts["moves"] += 1
        if refusal not in (None, {"code": "STALE_DECISION"}):
            self.hall.refused[f"a move: {refusal['code']}"] += 1

    async def _get(self, connection, path):
        """With a connection as htmx does, and without one as a page is loaded."""
        own = connection or Connection(self.port)
        headers = self.headers + ("hx-request: true\r\n" if connection else "")
        status, content = await own.request("GET", path, headers)
        if status >= 400:
            self.hall.refused[f"a page: {status}"] += 1
        if not connection:
            own.close()
        return content.decode()

    @contextlib.asynccontextmanager
    async def _polling(self, path, seconds):
        async def poll():
            version = ""
            while True:
                await asyncio.sleep(seconds * self.chance.uniform(0.9, 1.1))
                with contextlib.closing(Connection(self.port)) as connection:
                    html = await self._get(connection, f"{path}?version={version}")
                version = [*re.findall(r'name="version"\s+value="(\w+)"', html), version][0]

        task = asyncio.create_task(poll())
        yield
        self.hall.end(task)


class Hall:
    def __init__(self, bench):
        self.bench, self.counts, self.told_at = bench, Counter(), defaultdict(list)
        # By the reason.
        self.refused = Counter()

    def end(self, polling):
        """A poll ends by itself only if it was turned away."""
        if polling.done():
            self.refused[f"a poll: {polling.exception()!r}"[:50]] += 1
        polling.cancel()

    async def ask(self, query, token=None, **variables):
        with contextlib.closing(Connection(self.bench.site.port)) as connection:
            [result] = (await connection.graphql(token, query, **variables)).values()
        return result

    async def open(self):
        self.token = (await self.ask('mutation { createGuest(name: "Olga") { token } }', ""))[
            "token"
        ]
        self.id = (await self.ask(CREATE, self.token))["tournament"]["id"]
        self.path = f"/tournaments/{self.id}"

    async def wait_for(self, status):
        while True:
            state = await self.ask(STATE, self.token, id=self.id)
            if state["status"] == status:
                return state
            await asyncio.sleep(1)


async def hall(report):
    with rig(MAGBLAST_RATE_LIMITS="on") as bench:
        room = Hall(bench)
        await room.open()
        phones = [Phone(room, number) for number in range(PLAYERS)]
        await asyncio.gather(*(phone.join() for phone in phones))
        began, cpu, asked_at, seating = time.perf_counter(), cpu_seconds(bench.site), [], []
        async with asyncio.TaskGroup() as tasks:
            for phone in phones:
                tasks.create_task(phone.play())
            for round_ in range(ROUNDS):
                await room.wait_for("BETWEEN_ROUNDS" if round_ else "OPEN")
                await asyncio.gather(*(phone.waiting.wait() for phone in phones))
                await asyncio.sleep(2)
                asked_at.append(time.perf_counter())
                assert (await room.ask(START, room.token, id=room.id))["refusal"] is None
                seating.append(time.perf_counter() - asked_at[-1])
        standings = (await room.wait_for("FINISHED"))["standings"]
        assert standings == [{"games": ROUNDS}] * PLAYERS
        busy = (cpu_seconds(bench.site) - cpu) / (time.perf_counter() - began)
        told = [max(room.told_at[round_]) - at for round_, at in enumerate(asked_at)]
        report(f"{PLAYERS} players, {ROUNDS} rounds: requests refused", room.refused.total(), "")
        for reason, count in room.refused.items():
            report(f"    {reason}", count, "")
        report("  moves", room.counts["moves"], "")
        report("  the slowest round was seated in", max(seating) * 1000, "ms")
        report("  and its last page was sent to its table after", max(told) * 1000, "ms")
        report("  the web process used", busy * 100, "% of a core")
