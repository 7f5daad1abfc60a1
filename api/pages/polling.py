"""Holding a page's poll until its table changes."""

import asyncio
import contextlib
from collections import Counter

from starlette.requests import Request
from starlette.responses import Response

from api.pages.request import PageRequest
from api.tables.view import TableView
from api.text import whole_number

# Browsers allow six connections a host. Holding them all would block the player's own moves.
MAX_HELD_POLLS_PER_PLAYER = 3
_held: Counter[str] = Counter()


async def changed_view(request: PageRequest, version: str) -> TableView | Response:
    """The table once it differs from `version` (a `TableView.version`), or else a 204.

    A 204 with Retry-After was not held: the page must wait that long before it asks again.
    """
    player = request.caller.id
    with request.services.watchers.watching(request.caller, request.table_id) as watcher:
        table_view = await watcher.current(cursor_of(version))
        if table_view.version != version:
            return table_view
        if request.services.watchers.closing or (
            player and _held[player] >= MAX_HELD_POLLS_PER_PLAYER
        ):
            return Response(status_code=204, headers={"retry-after": "1"})
        if player:
            _held[player] += 1
        gone = asyncio.create_task(_disconnected(request.raw))
        try:
            async with asyncio.timeout(request.services.settings.poll_seconds) as limit:
                gone.add_done_callback(lambda task: None if task.cancelled() else _expire(limit))
                return await watcher.changed(version) or Response(status_code=204)
        except TimeoutError:
            return Response(status_code=204)
        finally:
            gone.cancel()
            if player:
                _held[player] -= 1
                if not _held[player]:
                    del _held[player]


def cursor_of(version: str) -> int:
    """How much of the log a page of that version has seen."""
    return whole_number(version.partition(".")[0]) or 0


def _expire(limit: asyncio.Timeout) -> None:
    with contextlib.suppress(RuntimeError):  # It has ended already.
        limit.reschedule(0)


async def _disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
