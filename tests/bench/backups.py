"""Times a backup and a restore: python -m tests.bench.backups [GAMES ...]

One game of four is played and archived, and its keys are copied under new ids. 100,000 games
take about 1 GB in Redis.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from api.storage import keys
from api.tables.model.codes import new_table_id
from engine.terms import BotLevel
from tests.harness.in_process import running, until
from tests.harness.processes import MAGBLAST, RedisServer, clean_environment
from tests.harness.staging import NO_WAITING, guest


async def play(url):
    async with running(url, worker=True) as services:
        ann, _ = await guest(services, "Ann")
        table_id = (await services.lobby.create(ann, NO_WAITING, [BotLevel.CAPTAIN] * 3, True)).id
        await services.lobby.leave(ann, table_id)
        archive = keys.table(table_id).archive
        await until(lambda: services.connection.command("EXISTS", archive), 120)
    return table_id


def fill(redis, table_id, copies):
    """The copies keep the first table's id inside, which neither command reads."""
    model, pipeline = keys.table(table_id), redis.pipeline(transaction=False)
    for number in range(copies):
        copy = keys.table(new_id := new_table_id())
        for name in ("state", "archive", "words"):
            pipeline.copy(getattr(model, name), getattr(copy, name))
        pipeline.zadd(copy.due, {new_id: 2**42})
        if number % 500 == 0:
            pipeline.execute()
    pipeline.execute()


def measured(*arguments):
    began = time.perf_counter()
    command = subprocess.Popen([MAGBLAST, *arguments], env=clean_environment())
    _, command.returncode, used = os.wait4(command.pid, 0)
    assert command.returncode == 0
    seconds, cpu = time.perf_counter() - began, used.ru_utime + used.ru_stime
    print(f"{arguments[0]}: {seconds:.1f} s, {cpu:.1f} s of CPU, {used.ru_maxrss / 1000:.0f} MB")


def main(games):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with RedisServer(folder / "old") as old:
            fill(old.client(), asyncio.run(play(old.url)), games - 1)
            count = old.client().dbsize()
            measured("backup", folder / "backup", "--redis-url", old.url)
        with RedisServer(folder / "new", durable=True) as new:
            measured("restore", folder / "backup", "--redis-url", new.url)
            # The few others are heartbeats.
            assert count <= new.client().dbsize() <= count + keys.SHARDS


if __name__ == "__main__":
    for games in map(int, sys.argv[1:] or (10_000, 100_000)):
        main(games)
