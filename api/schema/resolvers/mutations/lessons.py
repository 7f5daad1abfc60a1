"""Starting the guided game."""

from typing import Annotated

from api.schema.declare import about, node, resolver
from api.schema.execution.context import Info
from api.schema.resolvers.mutations.shared import table_payload
from api.schema.types.payloads import TablePayload


@node
class LessonsMutations:
    @resolver
    async def start_lesson(
        self,
        info: Info,
        afresh: Annotated[bool, about("Give up the one that is running.")] = False,
    ) -> TablePayload:
        """The caller's running guided game, or else a new one. Follow `Table.lessonStep`."""
        return await table_payload(
            info, lambda services, me: services.lessons.open(me, None, afresh)
        )
