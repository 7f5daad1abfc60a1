"""The server's own check of a finished game, for those who cannot run `magblast verify`."""

import asyncio
import time
from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from api import fairness
from api.records.export import record_of
from api.records.format import Record
from api.records.verify import Unfair, check_in_steps
from api.tables.model.events import LogEvent
from api.tables.view import TableView

# The longest that a check keeps other requests waiting.
_SLICE_SECONDS = 0.002


class Verdict(NamedTuple):
    # The hash in the game's first event, which everyone at the table was sent.
    published_hash: str
    events: int
    # As `magblast verify` words it. None if the game passed.
    fault: str | None


# By the record's content, since a restored backup can end the same table's game differently.
# A task is kept, so that readers who come while it runs share it.
_verdicts: LRUCache[tuple[str, int], asyncio.Task[Verdict]] = LRUCache(2_000)


async def verdict_on(table_view: TableView, log: Sequence[LogEvent]) -> Verdict:
    record = await fairness.in_thread(lambda: record_of(table_view, log))
    key = record.table_id, await fairness.in_thread(lambda: hash(record))
    if key not in _verdicts:
        _verdicts[key] = asyncio.create_task(judge(record))
    return await asyncio.shield(_verdicts[key])


async def judge(record: Record) -> Verdict:
    fault, pause_at = None, time.monotonic() + _SLICE_SECONDS
    try:
        for _ in check_in_steps(record):
            await fairness.yield_if_busy()
            if time.monotonic() >= pause_at:
                await asyncio.sleep(0)
                pause_at = time.monotonic() + _SLICE_SECONDS
    except Unfair as unfair:
        fault = str(unfair)
    return Verdict(record.seed_hash, len(record.events), fault)
