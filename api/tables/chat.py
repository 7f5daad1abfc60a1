"""Table talk. Seated players speak, and everyone who watches can read."""

from api import bounds
from api.i18n import N_
from api.refusals import RefusalCode, Refused
from api.store.rates import Rate
from api.tables.desk import Desk
from api.tables.draft import Draft
from api.tables.events import ChatSaid
from api.tables.guests import Caller
from api.tables.sight import Sight
from api.tables.text import clean_message


class Chat:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    async def say(self, caller: Caller, table_id: str, typed: str) -> Sight:
        player, message = caller.signed_in(), clean_message(typed)
        await self._desk.rates.spend(Rate.CHAT_BY_PLAYER, player.id)

        def say(draft: Draft, number: int) -> None:
            seat = draft.table.seats[number]
            draft.aside(ChatSaid(seat.author, seat.name, message), bounds.CHAT_A_TABLE)

        return await self._desk.change_seated(caller, table_id, say)

    async def mute(self, caller: Caller, table_id: str, other: int, muted: bool) -> Sight:
        """Hide, or show again, what one seat says. Nobody else can tell."""

        def mute(draft: Draft, number: int) -> None:
            seats = draft.table.seats
            if other == number or not 0 <= other < len(seats):
                raise Refused(RefusalCode.INVALID_INPUT, N_("Choose another player's seat."))
            rest = set(seats[number].muted) - {seats[other].author}
            seats[number].muted = sorted(rest | {seats[other].author} if muted else rest)

        return await self._desk.change_seated(caller, table_id, mute)
