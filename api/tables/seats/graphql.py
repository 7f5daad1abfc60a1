"""Mutations for seats whose players have gone, or have been removed."""

from typing import Annotated

from strawberry import UNSET

from api.tables.graphql.ids import SeatName, SeatNumber, TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver


@node
class SeatsMutations:
    @resolver
    async def let_back(
        self, info: Info, table_id: TableId, author: Annotated[int, about("From `Table.removed`.")]
    ) -> TablePayload:
        """Allow a removed player to take a seat again. For the host, before the game starts."""
        return changed(await info.services.lobby.let_back(info.caller, table_id, author))

    @resolver
    async def give_seat_to_bot(
        self, info: Info, table_id: TableId, seat: SeatNumber
    ) -> TablePayload:
        """Have a bot stand in for a player who is `gone`. They can take the seat back."""
        return changed(await info.services.seats.give_to_bot(info.caller, table_id, seat))

    @resolver
    async def recover_seat(
        self, info: Info, table_id: TableId, code: Annotated[str, about("Its `Table.seatCode`.")]
    ) -> TablePayload:
        """After losing a token, take your seat with its code. `reclaimSeat` reverses it."""
        return changed(await info.services.seats.recover(info.caller, table_id, code))

    @resolver
    async def ask_for_seat(
        self, info: Info, table_id: TableId, seat: SeatNumber, name: SeatName = UNSET
    ) -> TablePayload:
        """After losing a token, ask for your offline seat in a running game that is not public.

        Two other players must allow it within ten minutes.
        """
        return changed(await info.services.seats.ask_for(info.caller, table_id, seat, name or None))

    @resolver
    async def answer_seat_request(
        self,
        info: Info,
        table_id: TableId,
        request: Annotated[int, about("A `SeatRequest.number`.")],
        allow: Annotated[bool, about("The second yes hands the seat over, with its cards.")],
    ) -> TablePayload:
        """For those who see it in `Table.seatRequests`. The old holder can `reclaimSeat`."""
        return changed(await info.services.seats.answer(info.caller, table_id, request, allow))
