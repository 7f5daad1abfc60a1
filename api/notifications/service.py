"""Subscribing devices to notifications. `courier.py` sends them."""

from api import bounds
from api.i18n import N_
from api.notifications import keys
from api.notifications.model import read_subscription, subscription_from
from api.notifications.store import PushStore
from api.players.guests import Caller
from api.players.store import digest_of
from api.refusals import RefusalCode, Refused, damaged
from api.services import Services
from api.storage.formats import encode
from api.storage.rate_limits import Rate


class Notifier:
    def __init__(self, services: Services) -> None:
        self._settings = settings = services.settings
        self.enabled = settings.push_contact is not None
        self.store = PushStore(services.connection, services.players, settings.guest_seconds)
        self._connection = services.connection
        self._rate_limiter = services.rate_limiter

    async def public_key(self) -> str | None:
        """None if this server sends no notifications."""
        if not self.enabled:
            return None
        from api.notifications.delivery import public_part

        try:
            return public_part(await self.server_key())
        except ValueError:
            raise damaged() from None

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
        others = (await self.store.subscriptions(player)).keys() - {digest_of(caller.token)}
        if len(others) >= bounds.MAX_PUSH_DEVICES:
            raise Refused(
                RefusalCode.RATE_LIMITED,
                N_("At most %(most)s devices get notifications. Sign out the others first."),
                most=bounds.MAX_PUSH_DEVICES,
            )
        await self.store.save(player, caller.token, encode(subscription))

    async def unsubscribe(self, caller: Caller) -> None:
        await self.store.drop(caller.signed_in().id, digest_of(caller.token))

    async def follow_device(self, old: Caller, new: Caller) -> None:
        """A subscription moves to its device's new token, or ends if that is another player's."""
        player = old.signed_in().id
        data = await self.store.subscription(player, digest_of(old.token))
        if data is not None and new.id == player:
            await self.store.save(player, new.token, data)
        await self.unsubscribe(old)

    async def is_subscribed(self, caller: Caller) -> bool:
        if not (self.enabled and caller.player):
            return False
        return digest_of(caller.token) in await self.store.subscriptions(caller.player.id)

    async def export(self, caller: Caller) -> list[dict[str, str]]:
        """Without the devices' keys, with which anyone could write to them."""
        stored = await self.store.subscriptions(caller.signed_in().id)
        found = map(read_subscription, stored.values())
        return [{"endpoint": each.endpoint, "language": each.language} for each in found]

    async def erase(self, caller: Caller) -> None:
        await self.store.drop_all(caller.signed_in().id)

    async def wanted(self, caller: Caller) -> dict[str, str | None] | None:
        """What a browser compares its own subscription with. One that has lapsed has no endpoint.

        None unless notifications were turned on with the caller's token, and not off again.
        """
        if not (self.enabled and caller.player):
            return None
        data = await self.store.subscription(caller.player.id, digest_of(caller.token))
        if data is None:
            return None
        endpoint = read_subscription(data).endpoint if data else None
        return {"key": await self.public_key(), "endpoint": endpoint}

    async def server_key(self) -> bytes:
        from api.notifications.delivery import new_server_key

        return await self._connection.get_or_set(keys.PUSH_KEY, new_server_key)
