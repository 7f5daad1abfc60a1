"""Changing things. Each mutation turns a refusal into data."""

from base64 import b64decode
from collections.abc import Awaitable, Callable
from typing import Annotated

from strawberry import ID, UNSET

from api import bounds
from api.refusals import Refused
from api.schema import ids
from api.schema.context import Info
from api.schema.nodes import about, node, resolver
from api.schema.options import TableOptionsInput, changes_in
from api.schema.payloads import GuestPayload, Player, TablePayload, TransferPayload, refusal_of
from api.schema.queries import TableId
from api.schema.table import Table
from api.tables import guests
from api.tables.guests import Caller
from api.tables.hall import Hall
from api.tables.recordings import not_a_recording
from api.tables.shelf import known_id
from api.tables.sight import Sight
from api.web.addresses import share_url, transfer_path
from engine.terms import BotLevel

Name = Annotated[str, about(f"In any script, up to {bounds.NAME_LENGTH} characters.")]
SeatNumber = Annotated[int, about("The seat's number.")]


async def _table(info: Info, change: Callable[[Hall, Caller], Awaitable[Sight]]) -> TablePayload:
    context = info.context
    try:
        sight = await change(context.hall, context.caller)
    except Refused as refused:
        return TablePayload(refusal=refusal_of(refused, context.language))
    return TablePayload(table=Table(sight, context.language))


async def _guest(
    info: Info, change: Callable[[Hall, Caller], Awaitable[tuple[guests.Player, str | None]]]
) -> GuestPayload:
    try:
        player, token = await change(info.context.hall, info.context.caller)
    except Refused as refused:
        return GuestPayload(refusal=refusal_of(refused, info.context.language))
    return GuestPayload(player=Player(id=ID(player.id), name=player.name), token=token)


def _sound(encoded: str | None) -> bytes | None:
    try:
        return b64decode(encoded, validate=True) if encoded else None
    except ValueError:
        raise not_a_recording() from None


@node
class Mutation:
    """Changing things. All but `createGuest` and `redeemTransfer` need a token."""

    @resolver
    async def create_guest(self, info: Info, name: Name) -> GuestPayload:
        """Make a player. Send the token as "Authorization: Bearer <token>" from then on."""
        return await _guest(info, lambda hall, caller: hall.guests.create(name, caller.address))

    @resolver
    async def rename_guest(self, info: Info, name: Name) -> GuestPayload:
        """Change the caller's name. Seats that they already have keep theirs."""

        async def rename(hall: Hall, caller: Caller) -> tuple[guests.Player, None]:
            return await hall.guests.rename(caller, name), None

        return await _guest(info, rename)

    @resolver
    async def create_transfer(self, info: Info) -> TransferPayload:
        """Make a private link and code with which another device becomes this player too."""
        context = info.context
        try:
            code = await context.hall.guests.transfer_code(context.caller)
        except Refused as refused:
            return TransferPayload(refusal=refusal_of(refused, context.language))
        return TransferPayload(code=code, url=share_url(context.connection, transfer_path(code)))

    @resolver
    async def redeem_transfer(
        self, info: Info, code: Annotated[str, about("From `createTransfer`.")]
    ) -> GuestPayload:
        """Trade a transfer code for a new token of the same player."""
        return await _guest(info, lambda hall, caller: hall.guests.redeem(code, caller.address))

    @resolver
    async def create_table(
        self,
        info: Info,
        options: Annotated[TableOptionsInput | None, about("How to play.")] = UNSET,
    ) -> TablePayload:
        """The creator is the host and takes seat 0."""
        return await _table(info, lambda hall, me: hall.lobby.create(me, changes_in(options)))

    @resolver
    async def join_table(self, info: Info, table_id: TableId) -> TablePayload:
        """Take the next seat. With a seat here already, take it back from any stand-in."""
        return await _table(info, lambda hall, me: hall.lobby.join(me, table_id))

    @resolver
    async def add_bot(
        self,
        info: Info,
        table_id: TableId,
        level: Annotated[BotLevel, about("How well it plays.")] = BotLevel.CAPTAIN,
    ) -> TablePayload:
        """Give the next seat to a bot. For the host."""
        return await _table(info, lambda hall, me: hall.lobby.add_bot(me, table_id, level))

    @resolver
    async def remove_seat(
        self,
        info: Info,
        table_id: TableId,
        seat: SeatNumber,
        name: Annotated[
            str | None, about("Only if the seat has this name: safe to retry.")
        ] = UNSET,
    ) -> TablePayload:
        """Remove a player or a bot before the game starts. For the host."""
        return await _table(
            info, lambda hall, me: hall.lobby.remove_seat(me, table_id, seat, name or None)
        )

    @resolver
    async def set_options(
        self,
        info: Info,
        table_id: TableId,
        options: Annotated[TableOptionsInput, about("Changes.")],
    ) -> TablePayload:
        """Change options before the game starts. For the host."""
        return await _table(
            info, lambda hall, me: hall.lobby.set_options(me, table_id, changes_in(options))
        )

    @resolver
    async def start_game(self, info: Info, table_id: TableId) -> TablePayload:
        """Deal the cards. For the host."""
        return await _table(info, lambda hall, me: hall.lobby.start(me, table_id))

    @resolver
    async def play(
        self,
        info: Info,
        table_id: TableId,
        decision_id: Annotated[ID, about("The decision that is answered.")],
        move_id: Annotated[ID, about("One of its moves.")],
        noise: Annotated[
            str | None,
            about(f"The shooting noise for a FIRE move, up to {bounds.NOISE_LENGTH} characters."),
        ] = UNSET,
        recording: Annotated[
            str | None, about("The noise as sound: WebM, Ogg, MP4 or WAV in base64, up to 64 KB.")
        ] = UNSET,
    ) -> TablePayload:
        """Safe to retry: the same answer to the same decision succeeds again and changes nothing.

        Any move also takes the seat back from a stand-in.
        """

        def move(hall: Hall, me: Caller) -> Awaitable[Sight]:
            me.signed_in()
            decision = ids.key_of(decision_id, known_id(table_id))
            moves = [ids.key_of(move_id, decision_id)]
            return hall.play.move(me, table_id, decision, moves, noise or None, _sound(recording))

        return await _table(info, move)

    @resolver
    async def leave_table(self, info: Info, table_id: TableId) -> TablePayload:
        """Give up the seat; once the game has started, a stand-in bot holds it for you."""
        return await _table(info, lambda hall, me: hall.lobby.leave(me, table_id))

    @resolver
    async def reclaim_seat(self, info: Info, table_id: TableId) -> TablePayload:
        """Take the seat back from its stand-in."""
        return await _table(info, lambda hall, me: hall.play.reclaim(me, table_id))

    @resolver
    async def concede(self, info: Info, table_id: TableId) -> TablePayload:
        """Give up, at any time. The caller is eliminated, and may go on watching."""
        return await _table(info, lambda hall, me: hall.play.concede(me, table_id))

    @resolver
    async def set_ask_only_when_aimed_at(
        self, info: Info, table_id: TableId, enabled: Annotated[bool, about("Off at first.")]
    ) -> TablePayload:
        """Pass without being asked on cards that are not aimed at your fleet or your own card."""
        return await _table(
            info, lambda hall, me: hall.play.ask_only_when_aimed_at(me, table_id, enabled)
        )

    @resolver
    async def say(
        self,
        info: Info,
        table_id: TableId,
        message: Annotated[str, about(f"Up to {bounds.CHAT_LENGTH} characters.")],
    ) -> TablePayload:
        """Chat, from a seat. It arrives as a `ChatSaid` event, for spectators too."""
        return await _table(info, lambda hall, me: hall.chat.say(me, table_id, message))

    @resolver
    async def mute_seat(
        self,
        info: Info,
        table_id: TableId,
        seat: SeatNumber,
        muted: Annotated[bool, about("False to hear them again.")] = True,
    ) -> TablePayload:
        """Hide a seat's chat from the caller. Nobody else can tell."""
        return await _table(info, lambda hall, me: hall.chat.mute(me, table_id, seat, muted))

    @resolver
    async def rematch(self, info: Info, table_id: TableId) -> TablePayload:
        """Start a new game with a finished table's seats and options, and return the new table.

        Everyone who asks gets the same one.
        """
        return await _table(info, lambda hall, me: hall.lobby.rematch(me, table_id))
