"""Following tables live."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Annotated

import strawberry
from strawberry import UNSET

from api import bounds
from api.refusals import RefusalCode, Refused
from api.schema import ids
from api.schema.context import Context, Info
from api.schema.events import events_of
from api.schema.nodes import about, node
from api.schema.payloads import TableUpdate, refusal_of
from api.schema.queries import TableId
from api.schema.table import Table
from api.tables.sight import Sight
from api.tables.watch import RETRY_SECONDS

Updates = AsyncGenerator[TableUpdate, None]

# A backlog comes in one message, whose budget grows by this much for each event.
_VALUES_AN_EVENT = 40


async def _riding_out_outages(context: Context, follow: Callable[[], Updates]) -> Updates:
    """Start `follow` again while Redis is down. Only a subscriber who has nothing yet is told."""
    opening = True
    while not context.hall.watches.closing:
        try:
            async with aclosing(follow()) as updates:
                async for update in updates:
                    opening = False
                    context.budget = bounds.RESPONSE_VALUES + _VALUES_AN_EVENT * len(update.events)
                    yield update
        except Refused as refused:
            passing = refused.code is RefusalCode.UNAVAILABLE
            if opening or not passing:
                context.budget = bounds.RESPONSE_VALUES
                yield TableUpdate(refusal=refusal_of(refused, context.language))
            if not passing:
                return
            opening = False
            await asyncio.sleep(RETRY_SECONDS)
            if context.trouble:
                await context.admit()
    # The socket is being closed. A "complete" would tell the client not to come back.
    await asyncio.Event().wait()


async def _update(sight: Sight, after: int, language: str) -> TableUpdate:
    ahead = after > sight.cursor
    events = events_of(sight, await sight.events(0 if ahead else after), language)
    return TableUpdate(table=Table(sight, language), events=events, resynchronised=ahead)


@node
class Subscription:
    """Over graphql-transport-ws, with {"token": "<token>"} as the connection's parameters."""

    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="Opens with the table as it is now and every event after the cursor (none "
        "without one), then follows each change. Changes that come quickly share an update."
    )
    async def table_updates(
        self,
        info: Info,
        table_id: TableId,
        after: Annotated[str | None, about("The last cursor that you have.")] = UNSET,
    ) -> Updates:
        context = info.context
        cursor: int | None = None

        async def follow() -> Updates:
            nonlocal cursor
            if cursor is None and after:
                cursor = ids.position(after)
            async with aclosing(context.hall.watches.follow(context.caller, table_id)) as sights:
                async for sight in sights:
                    known = sight.cursor if cursor is None else cursor
                    update = await _update(sight, known, context.language)
                    cursor = sight.cursor
                    yield update

        return _riding_out_outages(context, follow)

    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="One update for each decision that the caller has at any of their tables, "
        "starting with those that are open now. Its `events` are empty."
    )
    async def my_decisions(self, info: Info) -> Updates:
        context = info.context
        sent: dict[str, str] = {}

        async def follow() -> Updates:
            async with aclosing(context.hall.inbox.follow(context.caller, sent)) as sights:
                async for sight in sights:
                    yield TableUpdate(table=Table(sight, context.language))

        return _riding_out_outages(context, follow)
