"""Mutations for guests and their devices."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from strawberry import ID

from api import bounds
from api.players import guests
from api.players.guests import Caller
from api.tables.graphql.payloads import GuestPayload, Player, TransferPayload
from api.web.addresses import share_url, transfer_path
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver

Name = Annotated[str, about(f"In any script, up to {bounds.NAME_LENGTH} characters.")]


def guest_payload(player: guests.Player, token: str | None = None) -> GuestPayload:
    return GuestPayload(player=Player(id=ID(player.id), name=player.name), token=token)


async def done(info: Info, act: Callable[[Caller], Awaitable[None]]) -> GuestPayload:
    await act(info.caller)
    return guest_payload(info.caller.signed_in())


@node
class PlayersMutations:
    @resolver
    async def create_guest(self, info: Info, name: Name) -> GuestPayload:
        """Make a player. Send the token as "Authorization: Bearer <token>" from then on."""
        me = info.context.anyone
        return guest_payload(*await info.services.guests.create(name, me.address, me.attempt))

    @resolver
    async def rename_guest(self, info: Info, name: Name) -> GuestPayload:
        """Change the caller's name, at every table whose game is not over too."""
        return guest_payload(await info.services.seats.rename(info.caller, name))

    @resolver
    async def create_transfer(self, info: Info) -> TransferPayload:
        """Make a private link and code with which another device becomes this player too.

        The player's earlier ones stop working.
        """
        code = await info.services.guests.transfer_code(info.caller)
        return TransferPayload(
            code=code, url=share_url(info.context.connection, transfer_path(code))
        )

    @resolver
    async def redeem_transfer(
        self, info: Info, code: Annotated[str, about("From `createTransfer`.")]
    ) -> GuestPayload:
        """Trade a transfer code for a new token of the same player."""
        return guest_payload(*await info.services.guests.redeem(info.context.anyone, code))

    @resolver
    async def sign_out(self, info: Info) -> GuestPayload:
        """Revoke the caller's token. If it is the player's last, their seats are lost."""
        return await done(info, info.services.guests.sign_out)

    @resolver
    async def sign_out_elsewhere(self, info: Info) -> GuestPayload:
        """Revoke every other token of the caller's player, and any transfer code."""
        return await done(info, info.services.guests.sign_out_elsewhere)

    @resolver
    async def forget_me(self, info: Info) -> GuestPayload:
        """Delete the caller's player, leave every table, and delete all that they wrote."""
        caller = info.context.despite_ban
        await info.services.stored_data.forget(caller)
        return guest_payload(caller.signed_in())


@node
class PlayersQueries:
    @resolver
    async def me(self, info: Info) -> Player | None:
        """The token's player; null with no token, or an unknown one."""
        if info.caller.player is None:
            return None
        player = await info.services.guests.current(info.caller)
        return Player(id=ID(player.id), name=player.name)

    @resolver
    async def export_me(self, info: Info) -> str:
        """All that is stored about the caller, as JSON. It is also the file at /me/data.json."""
        return (await info.services.stored_data.export(info.context.despite_ban)).decode()
