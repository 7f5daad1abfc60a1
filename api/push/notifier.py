"""Subscribing devices, and sending them notifications from a queue that nobody waits for."""

import asyncio
import contextlib
import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from api import bounds, metrics
from api.i18n import N_, translations
from api.players.guests import Caller
from api.push.subscriptions import allowed_origin, read_subscription, subscription_from
from api.refusals import RefusalCode, Refused, damaged
from api.settings import DAY, Settings
from api.store.formats import encode
from api.store.players import digest_of
from api.store.push import PushStore
from api.store.rate_limits import Rate, RateLimiter

if TYPE_CHECKING:
    from api.push.delivery import PushClient

log = logging.getLogger(__name__)

SENDERS = 16
MAX_QUEUED = 10_000
# A club that opens table after table tells each member only this often.
CLUB_QUIET_SECONDS = 300
CLUB_NEWS_SECONDS = 3600
_GONE = (404, 410)


class Notification(NamedTuple):
    player: str
    # English, marked with N_, and what fills its placeholders.
    text: str
    facts: dict[str, str]
    table_id: str
    # How long a push service keeps it for a device that is off.
    lasts_seconds: int
    # Only the first for a subject's occasion is sent, as long as that is remembered.
    subject: str
    occasion: str
    remembered_seconds: int = 30 * DAY


class Notifier:
    def __init__(self, store: PushStore, rate_limiter: RateLimiter, settings: Settings) -> None:
        self.enabled = settings.push_contact is not None
        self._store = store
        self._rate_limiter = rate_limiter
        self._settings = settings
        self._queue: asyncio.Queue[Notification] = asyncio.Queue(MAX_QUEUED)

    async def public_key(self) -> str | None:
        """None if this server sends no notifications."""
        if not self.enabled:
            return None
        from api.push.delivery import public_part

        return public_part(await self._server_key())

    async def subscribe(self, caller: Caller, endpoint: str, p256dh: str, auth: str) -> None:
        """Replaces the subscription of the caller's token, if it has one."""
        player = caller.signed_in().id
        if not self.enabled:
            raise Refused(
                RefusalCode.INVALID_INPUT, N_("This server is not set up to send notifications.")
            )
        origins = self._settings.push_origins
        subscription = subscription_from(endpoint, p256dh, auth, caller.language, origins)
        await self._rate_limiter.spend(Rate.GUESTS_BY_ADDRESS, caller.address)
        others = (await self._store.subscriptions(player)).keys() - {digest_of(caller.token)}
        if len(others) >= bounds.MAX_PUSH_DEVICES:
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("At most %(most)s devices get notifications. Sign out the others first."),
                most=bounds.MAX_PUSH_DEVICES,
            )
        await self._store.save(player, caller.token, encode(subscription))

    async def unsubscribe(self, caller: Caller) -> None:
        await self._store.drop(caller.signed_in().id, digest_of(caller.token))

    async def is_subscribed(self, caller: Caller) -> bool:
        if not (self.enabled and caller.player):
            return False
        return digest_of(caller.token) in await self._store.subscriptions(caller.player.id)

    async def erase(self, caller: Caller) -> None:
        await self._store.drop_all(caller.signed_in().id)

    def club_opened(self, players: Iterable[str], club_id: str, name: str, table_id: str) -> None:
        """`players` are the members who are not looking."""
        text, subject = N_("%(club)s has opened a table."), f"club:{club_id}"
        for player in players:
            self.send(
                Notification(
                    player,
                    text,
                    {"club": name},
                    table_id,
                    CLUB_NEWS_SECONDS,
                    subject,
                    occasion="opened",
                    remembered_seconds=CLUB_QUIET_SECONDS,
                )
            )

    def send(self, notification: Notification) -> None:
        if self.enabled:
            try:
                self._queue.put_nowait(notification)
            except asyncio.QueueFull:
                metrics.PUSHES.labels("dropped").inc()

    async def run(self) -> None:
        if self._settings.push_contact is None:
            return
        # Its libraries are slow to import, and a server without a contact never needs them.
        from api.push.delivery import PushClient

        client = PushClient(self._settings.push_contact)
        try:
            await asyncio.gather(*(self._keep_sending(client) for _ in range(SENDERS)))
        finally:
            await client.close()

    async def _keep_sending(self, client: "PushClient") -> None:
        while True:
            notification = await self._queue.get()
            try:
                with contextlib.suppress(Refused):
                    await self._deliver(client, notification)
            except Exception:
                log.exception("a notification could not be sent")

    async def _deliver(self, client: "PushClient", note: Notification) -> None:
        stored = await self._store.subscriptions(note.player)
        occasion = note.subject, note.occasion, note.remembered_seconds
        if not (stored and await self._store.is_first(note.player, *occasion)):
            return
        key, reached = await self._server_key(), set()
        for digest, data in stored.items():
            device = read_subscription(data)
            # The host may have withdrawn an origin since the device subscribed.
            origin = allowed_origin(device.endpoint, self._settings.push_origins)
            if origin is None or device.endpoint in reached:
                continue
            reached.add(device.endpoint)
            text = translations(device.language).gettext(note.text) % note.facts
            message = msgspec.json.encode({"text": text, "path": f"/tables/{note.table_id}"})
            status = await client.post(key, device, origin, message, note.lasts_seconds)
            if status in _GONE:
                await self._store.drop(note.player, digest)
            metrics.PUSHES.labels(str(status or "no reply")).inc()

    async def _server_key(self) -> bytes:
        """Made once, and read each time, so that all processes agree even after a restore."""
        from api.push.delivery import new_server_key

        if (key := await self._store.server_key()) is None:
            await self._store.offer_server_key(new_server_key())
            key = await self._store.server_key()
        if key is None:
            raise damaged()
        return key
