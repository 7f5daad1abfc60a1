"""Mutations for a game against bots."""

from typing import Annotated

from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TablePayload, changed
from api.tables.model.table import BotPace
from api.web.graphql.context import Info
from api.web.graphql.declare import about, node, resolver


@node
class SoloMutations:
    @resolver
    async def set_bot_pace(
        self, info: Info, table_id: TableId, pace: Annotated[BotPace, about("The new pace.")]
    ) -> TablePayload:
        """For the rest of the evening, if `Table.botPace` is not null."""
        return changed(await info.services.solo.set_pace(info.caller, table_id, pace))

    @resolver
    async def skip_to_end(self, info: Info, table_id: TableId) -> TablePayload:
        """Have the bots finish the game without pausing or thinking. See `canSkipToEnd`."""
        return changed(await info.services.solo.skip_to_end(info.caller, table_id))

    @resolver
    async def play_again(self, info: Info, table_id: TableId) -> TablePayload:
        """When you are out, start a new game with the same bots and options, and get its table.

        The old game is skipped to its end, and counts as usual.
        """
        return changed(await info.services.solo.play_again(info.caller, table_id))
