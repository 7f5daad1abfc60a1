"""Following tables live."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Annotated, TypeVar

import strawberry
from strawberry import UNSET

from api import throttle
from api.refusals import RefusalCode, Refused, ignoring
from api.tables.graphql import ids
from api.tables.graphql.events import events_of
from api.tables.graphql.ids import TableId
from api.tables.graphql.payloads import TableUpdate, refusal_of
from api.tables.graphql.table import Table
from api.tables.live.inbox import Sent
from api.tables.live.watchers import RETRY_SECONDS
from api.tables.model.cursors import Cursor
from api.tables.views.table import TableView
from api.web.graphql.context import Context, Info
from api.web.graphql.declare import about, node
from api.web.graphql.executor import Budget

U = TypeVar("U")
Updates = AsyncGenerator[TableUpdate, None]


async def retry_on_outage(
    context: Context, follow: Callable[[], AsyncGenerator[U, None]], kind: Callable[..., U]
) -> AsyncGenerator[U, None]:
    """Start `follow` again while Redis is down. Only a subscriber who has nothing yet is told.

    `kind` is the type of the updates, which takes a `refusal`.
    """
    opening = True
    while not context.services.watchers.closing:
        try:
            async with aclosing(follow()) as updates:
                async for update in updates:
                    await context.services.guests.check_still_signed_in(context.caller)
                    opening = False
                    # One change wakes all who watch.
                    await throttle.take_turn()
                    context.budget = Budget()
                    yield update
                    if context.budget.failed:
                        # The client got an error for these events. Going on would leave a gap.
                        return
        except Refused as refused:
            passing = refused.code is RefusalCode.UNAVAILABLE
            if opening or not passing:
                context.budget = Budget()
                yield kind(refusal=refusal_of(refused, context.language))
            if not passing:
                return
            opening = False
            throttle.current_job().end_long_work()
            await asyncio.sleep(RETRY_SECONDS)
            if context.auth_error:
                with ignoring(RefusalCode.RATE_LIMITED):
                    await context.authenticate()
    # The socket is being closed. A "complete" would tell the client not to come back.
    await asyncio.Event().wait()


async def _update(table_view: TableView, after: Cursor) -> TableUpdate:
    lost = not await table_view.continues(after)
    entries = await table_view.events(0 if lost else after.position)
    events = events_of(table_view, entries)
    return TableUpdate(table=Table(table_view), events=events, resynchronised=lost)


@node
class TablesSubscriptions:
    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="Opens with the table as it is now and every event after the cursor (none "
        "without one), then follows each change. Changes that come quickly share an update."
    )
    async def table_updates(
        self,
        info: Info,
        table_id: TableId,
        after: Annotated[str | None, about("The last cursor that you have.")] = UNSET,
        looking: Annotated[
            bool, about("False while nobody can see the table, so that notifications are sent.")
        ] = True,
    ) -> Updates:
        context = info.context
        cursor: Cursor | None = None

        async def follow() -> Updates:
            nonlocal cursor
            if cursor is None and after:
                cursor = ids.cursor(after)
            async with aclosing(
                context.services.watchers.follow(context.caller, table_id, looking)
            ) as table_views:
                async for table_view in table_views:
                    known = table_view.end if cursor is None else cursor
                    update = await _update(table_view, known)
                    cursor = table_view.end
                    yield update
                    # The libraries hold an update until the next one.
                    update.events.clear()

        return retry_on_outage(context, follow, TableUpdate)

    @strawberry.subscription(  # type: ignore[untyped-decorator]
        description="One update for each decision that the caller has at any of their tables, "
        "starting with those that are open now. Its `events` are empty."
    )
    async def my_decisions(self, info: Info) -> Updates:
        context = info.context
        sent: Sent = {}

        async def follow() -> Updates:
            async with aclosing(context.services.inbox.follow(context.caller, sent)) as table_views:
                async for table_view in table_views:
                    yield TableUpdate(table=Table(table_view))

        return retry_on_outage(context, follow, TableUpdate)
