"""Table talk. Seated players speak, and everyone who watches can read."""

from api import bounds
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.storage.rate_limits import Rate
from api.tables.access import TableAccess
from api.tables.model import muting
from api.tables.model.events import ChatSaid
from api.tables.model.reactions import Reaction, ReactionKind
from api.tables.model.transaction import TableTransaction
from api.tables.views.table import TableView
from api.text import clean_message

# What a stored line takes besides its text.
_EVENT_BYTES = 150


class Chat:
    def __init__(self, access: TableAccess) -> None:
        self._access = access

    async def say(self, caller: Caller, table_id: str, typed: str) -> TableView:
        player, message = caller.signed_in(), clean_message(typed)
        await self._access.rate_limiter.spend(Rate.CHAT_BY_PLAYER, player.id)
        stored = len(message.encode()) + _EVENT_BYTES
        await self._access.rate_limiter.spend(
            Rate.DAILY_CHAT_BYTES_BY_ADDRESS, caller.address, stored
        )

        def say(tx: TableTransaction, number: int) -> None:
            seat = tx.table.seats[number]
            said = ChatSaid(seat.author, seat.name, tx.write(player.id, seat.author, message))
            tx.add_non_game_event(said, bounds.MAX_CHAT_PER_TABLE)

        return await self._access.change_seated(caller, table_id, say)

    async def react(self, caller: Caller, table_id: str, kind: ReactionKind) -> TableView:
        await self._access.rate_limiter.spend(Rate.REACTIONS_BY_PLAYER, caller.signed_in().id)

        def react(tx: TableTransaction, number: int) -> None:
            if tx.game is None:
                raise Refused(RefusalCode.INVALID_INPUT, N_("The game has not started yet."))
            seat = tx.table.seats[number]
            count = seat.reaction.number if seat.reaction else 0
            seat.reaction = Reaction(kind, count + 1, tx.table.log_length)

        return await self._access.change_seated(caller, table_id, react)

    async def mute(self, caller: Caller, table_id: str, author: int, muted: bool) -> TableView:
        """Hide, or show again, someone's chat, noises and reactions. Nobody else can tell."""
        return await self._access.change(
            caller, table_id, lambda tx, player: muting.mute(tx.table, player, author, muted)
        )

    async def mute_seat(self, caller: Caller, table_id: str, number: int, muted: bool) -> TableView:
        def mute(tx: TableTransaction, player: str) -> None:
            if not 0 <= number < len(tx.table.seats):
                raise muting.no_other_seat()
            muting.mute(tx.table, player, tx.table.seats[number].author, muted)

        return await self._access.change(caller, table_id, mute)
