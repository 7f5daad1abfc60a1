"""A table's log as it is stored: an entry for each event, and an archive once the game is over."""

import asyncio
import bz2
import contextlib
from itertools import accumulate, pairwise
from typing import NamedTuple

from cachetools import LRUCache
from msgspec import Raw

from api import throttle
from api.refusals import damaged
from api.storage import keys
from api.storage.connection import LuaScript, RedisConnection
from api.storage.formats import Decoder, Stored, StrictDecoder, encode
from api.tables.model.cursors import Entry, entries_after
from api.tables.model.events import LogEvent

CACHED_ARCHIVE_EVENTS = 60_000
# Reading more events than this is long work, and they are decoded so many at a time.
_FEW_EVENTS = 100
# An archive begins with its number of events, which the Lua scripts read.
_COUNT_DIGITS = 8
_EVENTS = LuaScript("tables/storage/log_length", "tables/storage/events")
_decode_event = StrictDecoder[LogEvent](LogEvent)


def encode_entry(event: LogEvent | Raw, mark: int) -> bytes:
    """An entry is the mark's digits, if there is one, and then the event's JSON."""
    return b"%d%b" % (mark, encode(event))


def decode_entries(entries: list[bytes], after: int) -> list[Entry]:
    marks, events = _split(entries)
    return entries_after(after, zip(marks, map(_decode_event, events), strict=True))


def _split(entries: list[bytes]) -> tuple[list[int], list[bytes]]:
    events = [entry.lstrip(b"0123456789") for entry in entries]
    try:
        pairs = zip(entries, events, strict=True)
        return [int(entry[: -len(event)] or 0) for entry, event in pairs], events
    except ValueError:
        raise damaged() from None


class _Archive(Stored):
    """Like values stand together, and marks as differences, because that compresses better."""

    events: list[Raw]
    mark_steps: list[int]
    idempotency_keys: list[str]
    answers: list[str]


class _Unpacked(NamedTuple):
    entries: list[bytes]
    receipts: dict[str, str]


_decode_archive = Decoder(_Archive)


def _pack(entries: list[bytes], receipts: dict[str, str]) -> bytes:
    """A damaged event would make the whole archive unreadable, so such a log stays as it is."""
    marks, events = _split(entries)
    # Decision keys are numbers with dashes, and compress best in their numbers' order.
    ordered = sorted(receipts, key=lambda key: [(len(part), part) for part in key.split("-")])
    archive = _Archive(
        events=[Raw(event) for event in events],
        mark_steps=[after - before for before, after in pairwise([0, *marks])],
        idempotency_keys=ordered,
        answers=[receipts[key] for key in ordered],
    )
    packed = b"%0*d%b" % (_COUNT_DIGITS, len(entries), bz2.compress(encode(archive)))
    if len(_unpack(packed).entries) != len(entries):
        raise damaged()
    return packed


def _unpack(packed: bytes) -> _Unpacked:
    try:
        archive = _decode_archive(bz2.decompress(packed[_COUNT_DIGITS:]))
        marked = zip(archive.events, accumulate(archive.mark_steps), strict=True)
        return _Unpacked(
            [encode_entry(event, mark) for event, mark in marked],
            dict(zip(archive.idempotency_keys, archive.answers, strict=True)),
        )
    except (OSError, ValueError):
        raise damaged() from None


class LogReader:
    def __init__(self, connection: RedisConnection) -> None:
        self._connection = connection
        # By the archive's own bytes, so that it can never serve another history.
        self._unpacked: LRUCache[bytes, _Unpacked] = LRUCache(
            CACHED_ARCHIVE_EVENTS, getsizeof=lambda unpacked: len(unpacked.entries)
        )

    async def read(self, table_id: str, start: int, stop: int) -> list[Entry]:
        if stop - start > _FEW_EVENTS:
            await throttle.begin_long_work()
        entries, whole = await self._entries(table_id, start, stop), []
        for first in range(0, len(entries), _FEW_EVENTS):
            await throttle.take_turn()
            whole += decode_entries(entries[first : first + _FEW_EVENTS], start + first)
        return whole

    async def receipt(self, table_id: str, idempotency_key: str) -> str | None:
        key = keys.table(table_id).receipts
        if (answer := await self._connection.command("HGET", key, idempotency_key)) is not None:
            return _text(answer)
        return (await self._archived_receipts(table_id)).get(idempotency_key)

    async def receipts(self, table_id: str) -> dict[str, str]:
        # In this order none is missed if the table is archived in between.
        listed = await self._connection.command("HGETALL", keys.table(table_id).receipts)
        archived = await self._archived_receipts(table_id)
        return archived | {_text(key): _text(answer) for key, answer in listed.items()}

    async def make_archive(self, table_id: str, length: int) -> bytes:
        """All the events and receipts. It holds only if the table is unchanged at the commit."""
        entries = await self._entries(table_id, 0, length)
        if len(entries) != length:
            raise damaged()
        return await asyncio.to_thread(_pack, entries, await self.receipts(table_id))

    async def make_archive_of(self, table_id: str, log: list[Entry]) -> bytes:
        """As `make_archive`, with these events in place of the stored ones."""
        entries = [encode_entry(event, cursor.mark) for cursor, event in log]
        return await asyncio.to_thread(_pack, entries, await self.receipts(table_id))

    async def _entries(self, table_id: str, start: int, stop: int) -> list[bytes]:
        table = keys.table(table_id)
        packed, listed = await self._connection.run(
            _EVENTS, (table.log, table.archive), start, stop
        )
        archived = (await self._open(packed)).entries[start:stop] if packed else []
        return [*archived, *listed]

    async def _archived_receipts(self, table_id: str) -> dict[str, str]:
        packed = await self._connection.command("GET", keys.table(table_id).archive)
        return (await self._open(packed)).receipts if packed else {}

    async def _open(self, packed: bytes) -> _Unpacked:
        if (unpacked := self._unpacked.get(packed)) is None:
            unpacked = await throttle.in_thread(lambda: _unpack(packed))
            with contextlib.suppress(ValueError):  # It is larger than the whole cache.
                self._unpacked[packed] = unpacked
        return unpacked


def _text(stored: bytes) -> str:
    return stored.decode(errors="replace")
