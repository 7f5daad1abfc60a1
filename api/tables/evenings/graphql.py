"""Mutations for the time between games, and for pauses in one."""

from typing import Annotated

from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver

Ready = Annotated[bool, about("The game starts by itself when every player is ready.")]


@node
class EveningsMutations:
    @resolver
    async def return_to_lobby(
        self, info: Info, table_id: TableId, ready: Ready = False
    ) -> TablePayload:
        """Go on from a finished table to an open one, with its seats, options, chat and score.

        Everyone who asks gets the same one, which the others may have started already. A practice
        table has no lobby: its deal starts again at once.
        """
        return changed(await info.services.evenings.return_to_lobby(info.caller, table_id, ready))

    @resolver
    async def set_ready(self, info: Info, table_id: TableId, ready: Ready = True) -> TablePayload:
        """In a lobby between games. A change of the options or the bots takes it back."""
        return changed(await info.services.evenings.set_ready(info.caller, table_id, ready))

    @resolver
    async def pause_table(self, info: Info, table_id: TableId) -> TablePayload:
        """Stop the clocks and every move. At a public table each seat has two minutes a game."""
        return changed(await info.services.play.pause(info.caller, table_id))

    @resolver
    async def resume_table(self, info: Info, table_id: TableId) -> TablePayload:
        """End the pause, whoever began it. The clocks go on with the time that they had left."""
        return changed(await info.services.play.resume(info.caller, table_id))
