"""Games over two web processes and two workers, with racing writers, while things go wrong.

    python -m tests.hosting.faults [--games 50] [--tournaments 1] [--faults 100] [--seed 1]

Meanwhile it kills processes and Redis, fails over to a replica, restores a backup and cuts a log
short. Every game must finish and count once, each acknowledged move must be stored exactly once
unless a restore took it, and every subscriber must end with the stored log.

A club also holds one tournament after another, whose rounds are started twice at once and whose
tables end together. Their standings are worked out again from the stored games, and no table may
have been made twice. `--tournaments` is how many run at a time, and `--games 0` leaves only them.

`--without-guard version`, `log-length` or `document` takes that check out of a commit, and the
run must then fail.

The seed fixes the order of the faults and the clients' choices. Everything stays on loopback,
and the run gives up after a time that follows from its size.
"""

import argparse
import asyncio
import contextlib
import math
import random
import tempfile
from collections import Counter
from functools import partial

import httpx

from api.storage import keys
from tests.harness.client import HTTP, Client, lobby
from tests.harness.in_process import until
from tests.harness.processes import Site, WorkerProcess, wait_until
from tests.harness.replicated import ReplicatedRedis
from tests.harness.stored import stored_table
from tests.hosting import unguarded
from tests.hosting.fault_player import Player
from tests.hosting.fault_tournaments import Series

# A random game asks each player for at least about this many moves.
MOVES_PER_PLAYER = 60
SECONDS_PER_FAULT = 1.5
GAMES_PER_CLUB = 20

NEW_CLUB = 'mutation { createClub(name: "Faults") { club { id } } }'
JOIN_CLUB = "mutation($id: ID!) { joinClub(clubId: $id) { club { id } } }"
CLUB_TABLE = """mutation($id: ID!) {
  createTable(clubId: $id, options: {phaseSeconds: 0, responseSeconds: 0, botPauseSeconds: 0.05}) {
    table { id }
  }
}"""
STANDINGS = "query($id: ID!) { club(id: $id) { standings { games } } }"


class Run:
    def __init__(self, folder, stack, games, tournaments, faults, seed, without_guard, workers):
        self.seed, self.faults, self.chance = seed, faults, random.Random(seed)
        self.counts = Counter()
        # Slow enough that the games last as long as the faults.
        self.pace = faults * SECONDS_PER_FAULT / MOVES_PER_PLAYER
        # However long the faults take, no player gets further than their share of those begun.
        self.most_moves = 0
        self.redis = stack.enter_context(ReplicatedRedis(folder))
        patch = unguarded.without(without_guard) if without_guard else ""
        web = folder, self.redis.url, "--no-worker"
        self.sites = [Site(*web, patch=patch, MAGBLAST_RATE_LIMITS="off") for _ in "ab"]
        self.processes = self.sites + [
            WorkerProcess(folder, self.redis.url, f"worker-{n}") for n in range(workers)
        ]
        for process in self.processes:
            stack.callback(process.kill)
            process.start(wait=False)
        self._wait_until_ready()
        self.players, self._tasks = [], []
        self.is_breaking_things, self.series = True, []
        for _ in range(tournaments):
            self.series.append(Series(self))
        # Each club's id, with its members. Workers race to report its games.
        self.clubs = {}
        for number in range(games):
            clients = [Client.guest(self.sites[0], name) for name in ("Ann", "Bob")]
            if number % GAMES_PER_CLUB == 0:
                club_id = clients[0].query(NEW_CLUB)["createClub"]["club"]["id"]
            for client in clients:
                client.query(JOIN_CLUB, id=club_id)
                self.clubs.setdefault(club_id, []).append(client)
            table_id = clients[0].query(CLUB_TABLE, id=club_id)["createTable"]["table"]["id"]
            clients[1].do("joinTable", tableId=table_id)
            clients[0].do("addBot", tableId=table_id, level="CADET")
            clients[0].do("startGame", tableId=table_id)
            for seat, client in enumerate(clients):
                self.players.append(Player(self, table_id, seat, client.token))

    async def play(self):
        async with (
            asyncio.timeout(120 + 10 * self.faults + 5 * len(self.players)),
            httpx.AsyncClient(timeout=10, verify=False, trust_env=False) as self.http,
            asyncio.TaskGroup() as self._group,
        ):
            self._start_players()
            for series in self.series:
                self._group.create_task(series.play())
            await self._break_things()
            self.is_breaking_things = False
            unfinished = {player.table_id for player in self.players if not player.finished}
            self.counts["games still running at the last fault"] = len(unfinished)
            self.pace, self.most_moves = 0, math.inf

    def check_clubs(self):
        redis = self.redis.client()
        tables = {player.table_id for player in self.players}
        wait_until(lambda: all(stored_table(redis, each).get("reported_to") for each in tables))
        for club_id, members in self.clubs.items():
            standings = members[0].query(STANDINGS, id=club_id)["club"]["standings"]
            assert standings == [{"games": 1}] * len(members), "a club did not count a game once"

    def _start_players(self):
        self._tasks = [self._group.create_task(player.play()) for player in self.players]

    def _wait_until_ready(self):
        for site in self.sites:
            wait_until(lambda s=site: s.ready() and HTTP.get(f"{s.url}/readyz").is_success, 60)

    async def _break_things(self):
        """Each round has every fault once."""
        kills = [partial(self._kill, process) for process in (None, *self.processes)]
        others, todo = [self._fail_over, self._restore, *kills], []
        for number in range(1, self.faults + 1):
            self.most_moves = MOVES_PER_PLAYER * number / self.faults
            todo = todo or [*self.chance.sample(others, len(others)), self._cut_a_log]
            await todo.pop()()
            await asyncio.to_thread(self._wait_until_ready)
            await asyncio.sleep(self.chance.uniform(0, SECONDS_PER_FAULT / 2))

    async def _kill(self, process):
        process = process or self.redis.primary
        process.kill()
        await asyncio.sleep(self.chance.uniform(0, 0.5))
        await asyncio.to_thread(process.start)
        self.counts["kills"] += 1

    async def _fail_over(self):
        await asyncio.to_thread(self.redis.fail_over)
        self.counts["failovers"] += 1

    async def _restore(self):
        """Each table then goes on past its players' cursors, before they come back."""
        acknowledged = [len(player.acknowledged) for player in self.players]
        backup = self.redis.back_up()
        line = f"lost-{self.counts['restores']}!"
        await asyncio.to_thread(self._chat, line, lambda table: 1)
        await asyncio.sleep(self.chance.uniform(0.5, 1))
        await until(lambda: not self.players or any(p.has_heard(line) for p in self.players), 60)
        async with contextlib.AsyncExitStack() as stack:
            for player, task in zip(self.players, self._tasks, strict=True):
                await stack.enter_async_context(player.answering)
                task.cancel()
            if self._tasks:
                await asyncio.wait(self._tasks)
        await asyncio.to_thread(self.redis.restore, backup)
        self.counts["restores"] += 1
        seen = Counter()
        for player, count in zip(self.players, acknowledged, strict=True):
            player.after_restore(count)
            seen[player.table_id] = max(seen[player.table_id], len(player.events))
        await asyncio.to_thread(self._wait_until_ready)
        redis = self.redis.client()
        self._chat("anew", lambda table: seen[table] - stored_table(redis, table)["log_length"] + 1)
        self._start_players()

    def _chat(self, line, lines_at):
        for player in self.players[::2]:
            client = Client(self.sites[0], player.token)
            for _ in range(lines_at(player.table_id)):
                client.do("say", tableId=player.table_id, message=line)

    async def _cut_a_log(self):
        """A log that is shorter than its table says, as after half a restore, takes no writes."""
        table_id, ann = await asyncio.to_thread(lobby, self.sites[0], "Ann")
        redis = self.redis.client()
        redis.rpop(keys.table(table_id).log)
        before = stored_table(redis, table_id)
        code = ann.refusal("say", tableId=table_id, message="hello")
        assert (code, stored_table(redis, table_id)) == ("UNREADABLE", before), (
            "a table was written to although its log is cut"
        )
        redis.delete(keys.table(table_id).state)
        self.counts["cut logs"] += 1


def run_faults(folder, games, faults, seed, without_guard=None, workers=2, tournaments=0):
    with contextlib.ExitStack() as stack:
        run = Run(folder, stack, games, tournaments, faults, seed, without_guard, workers)
        asyncio.run(run.play())
        for player in run.players:
            player.check()
        run.check_clubs()
        for series in run.series:
            series.check()
        logged = [line for process in run.processes for line in process.exceptions]
        assert not logged, "\n".join(logged)
    return run.counts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for flag, default in (("--games", 50), ("--tournaments", 1), ("--faults", 100), ("--seed", 1)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--without-guard", choices=unguarded.GUARDS, help="then the run must fail")
    with tempfile.TemporaryDirectory() as scratch:
        counts = run_faults(scratch, **vars(parser.parse_args()))
    print("Every game finished and counted once. No move was lost or doubled, and no log broken.")
    for name, count in counts.items():
        print(f"{count:8,}  {name}")
