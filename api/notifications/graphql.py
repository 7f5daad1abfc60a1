"""Subscribing to Web Push."""

from typing import Annotated

from api.notifications.service import Notifier
from api.players.graphql import done
from api.tables.graphql.payloads import GuestPayload
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver


@node
class PushQueries:
    @resolver
    async def push_key(self, info: Info) -> str | None:
        """The `applicationServerKey` for Web Push, in base64url. Null if this server sends none."""
        return await info.services[Notifier].public_key()


@node
class PushMutations:
    @resolver
    async def subscribe_push(
        self,
        info: Info,
        endpoint: Annotated[str, about("The subscription's address, at a known push service.")],
        p256dh: Annotated[str, about("Its public key, in base64url.")],
        auth: Annotated[str, about("Its authentication secret, in base64url.")],
    ) -> GuestPayload:
        """Get Web Push for the caller's moves, their clubs' tables and dates. One a token."""
        push = info.services[Notifier]
        return await done(info, lambda caller: push.subscribe(caller, endpoint, p256dh, auth))

    @resolver
    async def unsubscribe_push(self, info: Info) -> GuestPayload:
        """End the push subscription of the caller's token."""
        return await done(info, info.services[Notifier].unsubscribe)
