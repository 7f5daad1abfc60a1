"""Table talk. Seated players speak, and everyone who watches can read."""

from api import bounds
from api.i18n import N_
from api.players.guests import Caller
from api.refusals import RefusalCode, Refused
from api.store.rate_limits import Rate
from api.tables.access import TableAccess
from api.tables.model.events import ChatSaid
from api.tables.model.transaction import TableTransaction
from api.tables.view import TableView
from api.text import clean_message

# What a stored line takes besides its text and its speaker's name.
_EVENT_BYTES = 60


class Chat:
    def __init__(self, access: TableAccess) -> None:
        self._access = access

    async def say(self, caller: Caller, table_id: str, typed: str) -> TableView:
        player, message = caller.signed_in(), clean_message(typed)
        await self._access.rate_limiter.spend(Rate.CHAT_BY_PLAYER, player.id)
        stored = len(f"{player.name}{message}".encode()) + _EVENT_BYTES
        await self._access.rate_limiter.spend(
            Rate.DAILY_CHAT_BYTES_BY_ADDRESS, caller.address, stored
        )

        def say(tx: TableTransaction, number: int) -> None:
            seat = tx.table.seats[number]
            tx.add_non_game_event(
                ChatSaid(seat.author, seat.name, message), bounds.MAX_CHAT_PER_TABLE
            )

        return await self._access.change_seated(caller, table_id, say)

    async def mute(self, caller: Caller, table_id: str, other: int, muted: bool) -> TableView:
        """Hide, or show again, what one seat says. Nobody else can tell."""

        def mute(tx: TableTransaction, number: int) -> None:
            seats = tx.table.seats
            if other == number or not 0 <= other < len(seats):
                raise Refused(RefusalCode.INVALID_INPUT, N_("Choose another player's seat."))
            rest = set(seats[number].muted) - {seats[other].author}
            seats[number].muted = sorted(rest | {seats[other].author} if muted else rest)

        return await self._access.change_seated(caller, table_id, mute)
