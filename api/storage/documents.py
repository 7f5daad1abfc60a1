"""Documents of one kind, each under a key of its own, changed by compare-and-swap."""

import asyncio
import contextlib
import hashlib
import inspect
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from enum import IntEnum
from typing import Generic, NamedTuple
from weakref import WeakValueDictionary

from api.refusals import RefusalCode, Refused, unavailable
from api.storage.clock import now_ms
from api.storage.connection import LuaScript, RedisConnection
from api.storage.formats import Decoder, T, encode
from api.storage.idempotency import KEPT_SECONDS

COMMIT_TRIES = 30
_COMMIT = LuaScript("storage/time", "storage/acl", "storage/document")


class DocumentKeys(NamedTuple):
    """They must share a hash tag. A kind leaves out those that it has no use for."""

    document: str
    receipts: str = ""
    # A list of the newest receipts' entries.
    history: str = ""
    # The document lasts as long as this key, and is not stored without it.
    owner: str = ""


class Receipt(NamedTuple):
    """Names something that counts once. A change is dropped if one of its receipts is known."""

    name: str
    kept_until: int
    entry: bytes = b""


# It changes the document in place, and may run more than once.
Edit = Callable[[T], Awaitable[Sequence[Receipt] | None] | Sequence[Receipt] | None]


class _Result(IntEnum):
    DROPPED = -1
    CONFLICT = 0
    STORED = 1


class _Queue:
    """The changes to one document that wait in this process."""

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.failures = 0


class DocumentRepository(Generic[T]):
    """A subclass says where its documents are and how long they last."""

    # The text from a client that can be an id at all. Redis is not asked for any other.
    id_pattern = ".*"
    history_kept = 0
    # The index of the documents that have a `due_at`. It shares the hash tag of all their keys.
    due_key = ""

    def __init__(self, connection: RedisConnection, kind: type[T]) -> None:
        self.connection = connection
        self._kind, self._decode = kind, Decoder(kind)
        self._queues: WeakValueDictionary[str, _Queue] = WeakValueDictionary()

    def keys(self, id: str) -> DocumentKeys:
        raise NotImplementedError

    def is_id(self, id: str) -> bool:
        return bool(re.fullmatch(self.id_pattern, id))

    def expires_at(self, document: T) -> int | None:
        """In milliseconds since 1970. None deletes the document."""
        raise NotImplementedError

    def due_at(self, document: T) -> int | None:
        """When a worker must next look at the document: see due.py."""
        return None

    def channel(self, id: str) -> str:
        """Where its changes are published, if anywhere: see following.py."""
        return ""

    def missing(self, id: str) -> T:
        """The document that a change begins with if none is stored. It may refuse instead."""
        return self._kind()

    async def run_edit(self, edit: Edit[T], document: T) -> list[Receipt]:
        """A subclass may add what goes with every change."""
        edited = edit(document)
        return list((await edited if inspect.isawaitable(edited) else edited) or ())

    async def find(self, id: str) -> T | None:
        data = await self._read(id)
        return self._decode(data) if data else None

    async def read(self, id: str) -> T:
        return await self.find(id) or self.missing(id)

    async def create(self, id: str, document: T, receipts: Sequence[Receipt] = ()) -> bool:
        """False if the id is taken."""
        return await self._commit(id, b"", document, receipts) is _Result.STORED

    async def change(self, id: str, edit: Edit[T], receipt: str | None = None) -> T:
        """Runs `edit` and commits, again and again if others come first.

        `receipt` is a request's, from `Attempt.next_receipt`. If it is known, nothing changes.
        """
        async with self._turn(id):
            for _ in range(COMMIT_TRIES):
                old = await self._read(id)
                document = self._decode(old) if old else self.missing(id)
                if receipt and await self._has_receipt(id, receipt):
                    return document
                before = old or encode(document)
                receipts = await self.run_edit(edit, document)
                if encode(document) == before:
                    return document
                if receipt:
                    receipts.append(Receipt(receipt, now_ms() + KEPT_SECONDS * 1000))
                result = await self._commit(id, old, document, receipts)
                if result is not _Result.CONFLICT:
                    return self._decode(old) if old and result is _Result.DROPPED else document
        raise unavailable()

    async def reschedule(self, id: str) -> None:
        """Puts the document back where `due_at` says, unless a change has just done that."""
        old = await self._read(id)
        await self._commit(id, old, self._decode(old) if old else None, ())

    async def history(self, id: str, skip: int, count: int) -> list[bytes]:
        """Newest first."""
        key = self.keys(id).history
        found = await self.connection.command("LRANGE", key, -skip - count, -skip - 1)
        return list(reversed(found)) if count else []

    @contextlib.asynccontextmanager
    async def _turn(self, id: str) -> AsyncIterator[None]:
        """Callers in one process queue, and do not race each other to Redis."""
        queue = self._queues.setdefault(id, _Queue())
        failures = queue.failures
        async with queue.lock:
            # Otherwise each in the queue would wait for a time-out of its own.
            if queue.failures > failures:
                raise unavailable()
            try:
                yield
            except Refused as refused:
                queue.failures += refused.code is RefusalCode.UNAVAILABLE
                raise

    async def _read(self, id: str) -> bytes:
        if not self.is_id(id):
            return b""
        return await self.connection.command("GET", self.keys(id).document) or b""

    async def _has_receipt(self, id: str, receipt: str) -> bool:
        return bool(await self.connection.command("ZSCORE", self.keys(id).receipts, receipt))

    async def _commit(
        self, id: str, old: bytes, document: T | None, receipts: Sequence[Receipt]
    ) -> _Result:
        keys = self.keys(id)
        expires_at = None if document is None else self.expires_at(document)
        due_at = None if document is None or expires_at is None else self.due_at(document)
        result = await self.connection.run(
            _COMMIT,
            [key or keys.document for key in (*keys, self.due_key)],
            hashlib.sha1(old, usedforsecurity=False).hexdigest() if old else "",
            b"" if expires_at is None else encode(document),
            expires_at or 0,
            self.history_kept,
            id,
            "" if due_at is None else due_at,
            self.channel(id),
            *(value for receipt in receipts for value in receipt),
        )
        return _Result(result)
