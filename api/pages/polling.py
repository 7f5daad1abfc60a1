"""Long polling: holding a page's request until its table changes."""

import asyncio
import contextlib
from collections.abc import Iterator
from dataclasses import dataclass

from starlette.responses import Response

from api import fairness
from api.pages.page_version import PageVersion
from api.pages.request import PageRequest
from api.tables.live.watchers import Watcher
from api.tables.view import TableView
from engine import events

# Browsers allow six connections a host. Holding them all would block the player's own moves.
MAX_HELD_POLLS_PER_PLAYER = 3
# htmx and most proxies give up on a request after a minute.
LONGEST_HOLD_SECONDS = 55
# How long a page may be left without changes that ask it nothing new and touch no ship in play.
HOLD_BACK_SECONDS = 2.0
_CAN_WAIT = frozenset(
    (
        events.PhaseStarted,
        events.CardDiscarded,
        events.CardsDrawn,
        events.DeckShuffled,
        events.ShipsDrawn,
        events.ShipDeployed,
        events.ResourcesPaid,
    )
)


@dataclass
class OpenPage:
    """What a page says of itself in a request."""

    version: PageVersion
    # Of its regions, in the order of their ids.
    digests: str = ""
    # Made up by the page when it loads. Without one, it gets each change at once, by its poll.
    id: str = ""

    def delay_for(self, table_view: TableView | None) -> float | None:
        """How many seconds the page may be left without this view. None if it has it."""
        if table_view is None:
            return 0
        if table_view.version == self.version.table:
            return None
        can_wait = (
            self.id
            and self.version.decision == (table_view.decision_key or "")
            and table_view.has_added_only(_CAN_WAIT, self.version.cursor)
        )
        return HOLD_BACK_SECONDS if can_wait else 0


class _HeldPoll:
    def __init__(self, page: OpenPage, watcher: Watcher, timeout: asyncio.Timeout) -> None:
        self.page = page
        self.posts_under_way = 0
        self._watcher, self._timeout = watcher, timeout

    def check(self) -> None:
        if self.posts_under_way:
            return
        if (delay := self.page.delay_for(self._watcher.latest())) is not None:
            self.end_within(delay)

    def resume(self) -> None:
        """After a post, whose change the watcher may not have heard of yet."""
        if self._watcher.catch_up():
            self.check()

    def end_within(self, seconds: float) -> None:
        when = asyncio.get_running_loop().time() + seconds
        if when < (self._timeout.when() or 0) and not self._timeout.expired():
            self._timeout.reschedule(when)


# By player. Spectators' polls are not listed.
_held: dict[str, list[_HeldPoll]] = {}


async def changed_view(request: PageRequest, version: str) -> TableView | Response:
    """`next_view`, for a page that knows only its `TableView.version`."""
    with request.services.watchers.watching(request.caller, request.table_id) as watcher:
        table_view = await watcher.current(PageVersion(version).cursor)
    if table_view.version != version:
        return table_view
    return await next_view(request, OpenPage(PageVersion.of(request, table_view)))


async def next_view(
    request: PageRequest, page: OpenPage, seconds: float | None = None
) -> TableView | Response:
    """The table once it differs from what the page has, or with 0 `seconds` at once.

    Or else a 204, which may tell the page to reload. One with Retry-After was not held: the
    page must wait that long before it asks again.
    """
    services = request.services
    with services.watchers.watching(request.caller, request.table_id) as watcher:
        table_view = await watcher.current(page.version.cursor)
        if reload := await reload_if_needed(request, page, table_view):
            return reload
        if seconds == 0 or page.delay_for(table_view) == 0:
            return table_view
        if services.watchers.closing or not _make_room(request.caller.id, page):
            is_new = table_view.version != page.version.table
            return table_view if is_new else Response(status_code=204, headers={"retry-after": "1"})
        longest = min(services.settings.poll_seconds, LONGEST_HOLD_SECONDS)
        await _hold(request, page, watcher, min(seconds or longest, longest))
        # One change ends the polls of all who watch.
        await fairness.yield_if_busy()
        table_view = await watcher.current(page.version.cursor)
    if table_view.version == page.version.table:
        return Response(status_code=204)
    return await reload_if_needed(request, page, table_view) or table_view


async def reload_if_needed(
    request: PageRequest, page: OpenPage, table_view: TableView
) -> Response | None:
    if await page.version.can_become(request, table_view):
        return None
    return Response(status_code=204, headers={"hx-refresh": "true"})


@contextlib.contextmanager
def replying_instead(request: PageRequest, page: OpenPage) -> Iterator[None]:
    """For a post whose reply brings `page` up to date: its poll is held on, from there.

    A poll that another process holds does answer. The page drops whichever update comes second.
    """
    polls = _held.get(request.caller.id or "", [])
    poll = next((poll for poll in polls if poll.page == page), None)
    if poll is None:
        yield
        return
    poll.posts_under_way += 1
    try:
        yield
        poll.page.version, poll.page.digests = page.version, page.digests
    finally:
        poll.posts_under_way -= 1
        if poll in polls:
            poll.resume()


def _make_room(player: str | None, page: OpenPage) -> bool:
    """A page has one poll. If an earlier one is still held, its connection has died unnoticed."""
    polls = _held.get(player or "", [])
    for earlier in [poll for poll in polls if page.id and poll.page.id == page.id]:
        polls.remove(earlier)
        earlier.end_within(0)
    return len(polls) < MAX_HELD_POLLS_PER_PLAYER


async def _hold(request: PageRequest, page: OpenPage, watcher: Watcher, seconds: float) -> None:
    """Waits for the browser to go. A change to the table brings the time-out forward."""
    player, timeout = request.caller.id or "", asyncio.timeout(seconds)
    poll = _HeldPoll(page, watcher, timeout)
    polls = _held.setdefault(player, []) if player else []
    polls.append(poll)
    try:
        async with timeout:
            with watcher.calling(poll.check):
                poll.check()
                while (await request.raw.receive())["type"] != "http.disconnect":
                    pass
    except TimeoutError:
        pass
    finally:
        if poll in polls:
            polls.remove(poll)
        if not polls and _held.get(player) is polls:
            del _held[player]
