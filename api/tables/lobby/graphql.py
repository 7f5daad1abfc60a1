"""Mutations for tables and seats."""

from typing import Annotated

from strawberry import UNSET

from api.tables.graphql.ids import SeatName, SeatNumber, TableId
from api.tables.graphql.options import TableOptionsInput, changes_in
from api.tables.graphql.payloads import TablePayload, changed
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver
from engine.terms import BotLevel


@node
class LobbyMutations:
    @resolver
    async def create_table(
        self,
        info: Info,
        options: Annotated[TableOptionsInput | None, about("How to play.")] = UNSET,
    ) -> TablePayload:
        """The creator is the host and takes seat 0."""
        return changed(await info.services.lobby.create(info.caller, changes_in(options)))

    @resolver
    async def join_table(
        self,
        info: Info,
        table_id: TableId,
        program: Annotated[bool, about("Shows everyone that a program plays this seat.")] = False,
    ) -> TablePayload:
        """Take the next seat. With a seat here already, take it back from any stand-in."""
        return changed(await info.services.lobby.join(info.caller, table_id, program))

    @resolver
    async def add_bot(
        self,
        info: Info,
        table_id: TableId,
        level: Annotated[BotLevel, about("How well it plays.")] = BotLevel.CAPTAIN,
    ) -> TablePayload:
        """Give the next seat to a bot. For the host."""
        return changed(await info.services.lobby.add_bot(info.caller, table_id, level))

    @resolver
    async def remove_seat(
        self,
        info: Info,
        table_id: TableId,
        seat: SeatNumber,
        name: SeatName = UNSET,
    ) -> TablePayload:
        """Remove a player or a bot before the game starts. For the host.

        A removed player stays out until `letBack`.
        """
        return changed(
            await info.services.lobby.remove_seat(info.caller, table_id, seat, name or None)
        )

    @resolver
    async def move_seat(
        self,
        info: Info,
        table_id: TableId,
        seat: SeatNumber,
        to: Annotated[int, about("Its new number. The seats in between move along.")],
        name: SeatName = UNSET,
    ) -> TablePayload:
        """Change the order of play before the game starts: your own seat, or as the host any.

        While the teams are too uneven to sit in turn, the seat only joins the team `to % 2`.
        """
        return changed(
            await info.services.lobby.move_seat(info.caller, table_id, seat, to, name or None)
        )

    @resolver
    async def hand_on_host(
        self, info: Info, table_id: TableId, author: Annotated[int, about("A `Seat.author`.")]
    ) -> TablePayload:
        """Make another person the host, before the game starts. For the host."""
        return changed(await info.services.lobby.hand_on_host(info.caller, table_id, author))

    @resolver
    async def set_options(
        self,
        info: Info,
        table_id: TableId,
        options: Annotated[TableOptionsInput, about("Changes.")],
    ) -> TablePayload:
        """Change options before the game starts. For the host."""
        return changed(
            await info.services.lobby.set_options(info.caller, table_id, changes_in(options))
        )

    @resolver
    async def start_game(self, info: Info, table_id: TableId) -> TablePayload:
        """Deal the cards. For the host."""
        return changed(await info.services.lobby.start(info.caller, table_id))

    @resolver
    async def leave_table(self, info: Info, table_id: TableId) -> TablePayload:
        """Give up the seat; once the game has started, a stand-in bot holds it for you."""
        return changed(await info.services.lobby.leave(info.caller, table_id))
