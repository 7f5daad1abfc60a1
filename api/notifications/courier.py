"""Working off the outbox. Any process may, and a notice stays there until it is dealt with."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import msgspec
from cachetools import TTLCache

from api import metrics
from api.i18n import translations
from api.notifications.delivery import TOKEN_KEPT_SECONDS, PushClient, Reply, sign
from api.notifications.model import allowed_origin, read_subscription
from api.notifications.service import Notifier
from api.refusals import RefusalCode, Refused, ignoring
from api.services import Services
from api.storage import keys
from api.storage.clock import now_ms
from api.tables.model.awaited import grace_ms
from api.tables.storage.outbox import News, Notice
from api.tables.storage.snapshot import Snapshot

log = logging.getLogger(__name__)

# No more notices are taken while this many are being dealt with.
AT_ONCE = 64
_FROM_A_SHARD = 8
# Longer than a post may take.
LEASE_MS = 20_000
LONGEST_BACKOFF_MS = 3_600_000
_GONE = (404, 410)
_ADVICE = ": check MAGBLAST_PUSH_CONTACT and this machine's clock, and whether mb:push-key was lost"


class _Next(NamedTuple):
    """What takes a notice's place in the outbox, and after how many milliseconds it is due."""

    notices: tuple[Notice, ...] = ()
    delay: int = 0


class Courier:
    def __init__(self, notifier: Notifier, services: Services) -> None:
        self._notifier = notifier
        self._store, self._outbox = notifier.store, services.outbox
        self._repository = services.repository
        self._settings = services.settings
        self._judges = services.judges
        self._announcers = services.announcers
        self._grace = grace_ms(self._settings)
        self._client = PushClient()
        # When each queue is next read: after our own commits, and now and then for others'.
        self._read_at = [0] * keys.SHARDS
        self._tasks: set[asyncio.Task[None]] = set()
        self._warned: TTLCache[tuple[str, int | None], bool] = TTLCache(1000, ttl=600)

    async def run(self) -> None:
        self._repository.on_commit.append(self._committed)
        try:
            while True:
                for shard in sorted(range(keys.SHARDS), key=self._read_at.__getitem__):
                    if self._read_at[shard] <= now_ms() and len(self._tasks) < AT_ONCE:
                        self._read_at[shard] = now_ms() + max(1000, 3 * self._grace)
                        self._start(self._take_from, shard)
                await asyncio.sleep(self._grace / 4000)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
            await self._client.close()

    def _start(self, work: Callable[..., Awaitable[None]], *arguments: object) -> None:
        task = asyncio.create_task(_logging_errors(partial(work, *arguments)))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def _committed(self, snapshot: Snapshot) -> None:
        self._expect(keys.shard_of(snapshot.table.id), now_ms() + self._grace)

    def _expect(self, shard: int, at: int) -> None:
        self._read_at[shard] = min(self._read_at[shard], at)

    async def _take_from(self, shard: int) -> None:
        until = now_ms() + LEASE_MS
        notices, next_at = await self._outbox.lease(shard, now_ms(), until, _FROM_A_SHARD)
        if next_at is not None:
            self._expect(shard, next_at)
        for notice in notices:
            self._start(self._work_off, notice, until)

    async def _work_off(self, notice: Notice, leased_until: int) -> None:
        following = _Next()
        with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
            following = await self._handle(notice)
        due_at = now_ms() + following.delay
        await self._outbox.finish(notice, leased_until, following.notices, due_at)
        if following.notices:
            self._expect(keys.shard_of(notice.table_id), due_at)

    async def _handle(self, notice: Notice) -> _Next:
        stored = await self._store.subscriptions(notice.player)
        news = await self._news_of(notice) if stored else None
        if news is None or news.until <= now_ms():
            return _Next()
        if news.in_view:
            return _Next((notice,), 2 * self._grace)
        if not notice.device:
            by_endpoint = {read_subscription(data).endpoint: each for each, data in stored.items()}
            return _Next(tuple(notice._replace(device=each) for each in by_endpoint.values()))
        if notice.device not in stored:
            return _Next()
        # Waiting as long as the table has stood still doubles the wait with each try.
        backoff = min(max(now_ms() - news.since, 3 * self._grace), LONGEST_BACKOFF_MS)
        delay = await self._send(notice, stored[notice.device], news, backoff)
        return _Next() if delay is None else _Next((notice,), delay)

    async def _news_of(self, notice: Notice) -> News | None:
        if announcer := self._announcers.get(notice.occasion):
            return await announcer(notice.table_id, notice.player)
        if notice.occasion not in self._judges:
            return None
        snapshot = await self._repository.load(notice.table_id)
        looking = notice.player in await self._repository.presence.looking(notice.table_id)
        news = await self._judges[notice.occasion](snapshot, notice.player, looking)
        path = f"/tables/{notice.table_id}"
        return news and news._replace(path=path, since=snapshot.table.moved_at)

    async def _send(self, notice: Notice, stored: bytes, news: News, backoff: int) -> int | None:
        """The milliseconds until the next try, if there is to be one."""
        device = read_subscription(stored)
        # The host may have withdrawn an origin since the device subscribed.
        origin = allowed_origin(device.endpoint, self._settings.push_origins)
        if origin is None:
            return None
        if held := await self._store.held_for(device.endpoint):
            return held
        text = translations(device.language).gettext(news.text) % news.facts
        message = msgspec.json.encode({"text": text, "path": news.path})
        lasts = max(0, news.until - now_ms()) // 1000
        reply = await self._client.post(await self._authorization(origin), device, message, lasts)
        metrics.PUSHES.labels(str(reply.status or "no reply")).inc()
        if reply.status in _GONE:
            await self._store.lapse(notice.player, notice.device, stored)
            return None
        if reply.accepted:
            return None
        self._warn(origin, reply)
        if not reply.is_passing:
            return None
        if reply.retry_after_ms:
            await self._store.hold(device.endpoint, reply.retry_after_ms)
        return reply.retry_after_ms or backoff

    async def _authorization(self, origin: str) -> str:
        """All processes share one token for a service, as Apple asks senders to reuse theirs."""
        key, contact = await self._notifier.server_key(), self._settings.push_contact or ""
        return await self._store.token(
            key + f" {contact} {origin}".encode(),
            lambda: sign(key, contact, origin),
            TOKEN_KEPT_SECONDS,
        )

    def _warn(self, origin: str, reply: Reply) -> None:
        """An endpoint is a secret, so only its service is named."""
        if (origin, reply.status) not in self._warned:
            self._warned[origin, reply.status] = True
            advice = _ADVICE if reply.status in (401, 403) else ""
            status = reply.status or "nothing"
            log.warning("the push service %s answered %s%s", origin, status, advice)


async def _logging_errors(work: Callable[[], Awaitable[None]]) -> None:
    """After a failure, the notice comes due again when its lease ends."""
    try:
        with contextlib.suppress(Refused):
            await work()
    except Exception:
        log.exception("a notification could not be sent")
