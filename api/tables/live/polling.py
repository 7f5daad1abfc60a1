"""Long polling: holding a page's request until its table changes."""

import asyncio
import contextlib
from collections.abc import Iterator

from starlette.requests import Request
from starlette.responses import Response

from api import throttle
from api.tables.live.open_page import OpenPage
from api.tables.live.watchers import Watcher
from api.tables.views.table import TableView
from api.text import whole_number
from api.web.page_request import PageRequest

# Browsers allow six connections a host. Holding them all would block the player's own moves.
MAX_HELD_POLLS_PER_PLAYER = 3


class _HeldPoll:
    def __init__(self, page: OpenPage, watcher: Watcher, seconds: float, longest: float) -> None:
        self.page = page
        self.posts_under_way = 0
        self._watcher = watcher
        self._now = asyncio.get_running_loop().time
        self._began = self._now()
        self._seconds, self._latest_end = seconds, self._began + longest
        self._limit = asyncio.timeout(min(seconds, longest))
        self._ended = False

    async def hold(self, request: Request, delay: float | None) -> None:
        """Until the time is up, which `delay` and `end` bring forward, or the page hangs up."""
        try:
            async with self._limit:
                if delay:
                    self.end(delay)
                while (await request.receive())["type"] != "http.disconnect":
                    pass
        except TimeoutError:
            pass
        finally:
            self._ended = True

    def check(self) -> None:
        if not self.posts_under_way:
            delay = self.page.delay_for(self._watcher.latest(), self._now() - self._began)
            if delay is not None:
                self.end(delay)

    def restart(self, page: OpenPage) -> None:
        """A post's reply has brought the page up to date, so its wait begins again."""
        self.page.version, self.page.digests = page.version, page.digests
        if not (self._ended or self._limit.expired()):
            self._limit.reschedule(min(self._now() + self._seconds, self._latest_end))

    def resume(self) -> None:
        """After a post, whose change the watcher may not have heard of yet."""
        if not self._ended and self._watcher.catch_up():
            self.check()

    def end(self, delay: float = 0) -> None:
        at = self._now() + delay
        if not (self._ended or self._limit.expired()) and at < (self._limit.when() or 0):
            self._limit.reschedule(at)


# By player. Spectators' polls are not listed.
_held: dict[str, list[_HeldPoll]] = {}


async def next_view(request: PageRequest, page: OpenPage) -> TableView | Response:
    """The table once it differs from what the page has. `hold` in the query is the most seconds
    that the page wants to wait, and 0 asks for the table at once.

    Or else a 204, which may tell the page to reload. One with Retry-After was not held: the
    page must wait that long before it asks again.
    """
    services, player, language = request.services, request.caller.id, request.caller.language
    sign_outs = services.guests.cache.generation
    query = request.raw.query_params
    seconds, looking = whole_number(query.get("hold", "")), "hidden" not in query
    with services.watchers.watching(request.caller, request.table_id, looking) as watcher:
        table_view = await watcher.current(page.version.cursor)
        if not await page.version.can_become(table_view, language):
            return reload()
        delay = 0 if seconds == 0 else page.delay_for(table_view, 0)
        if delay == 0:
            return table_view
        if services.watchers.closing or not _make_room(player, page):
            return table_view if delay else Response(status_code=204, headers={"retry-after": "1"})
        longest = services.settings.poll_seconds
        poll = _HeldPoll(page, watcher, seconds or longest, longest)
        watcher.listen(poll.check)
        if player:
            _held.setdefault(player, []).append(poll)
        try:
            await poll.hold(request.raw, delay)
        finally:
            _release(player, poll)
        if table_view.my_seat is None:
            # One change ends the polls of all spectators, who may be thousands.
            await throttle.take_turn()
        table_view = await watcher.current(page.version.cursor)
    anyone_signed_out = sign_outs != services.guests.cache.generation
    if anyone_signed_out and await services.guests.has_signed_out(request.caller):
        return reload()
    if table_view.version == page.version.table:
        return Response(status_code=204)
    return table_view if await page.version.can_become(table_view, language) else reload()


def reload() -> Response:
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
        poll.restart(page)
    finally:
        poll.posts_under_way -= 1
        poll.resume()


def _make_room(player: str | None, page: OpenPage) -> bool:
    """A page has one poll. If an earlier one is still held, its connection has died unnoticed."""
    if player not in _held:
        return True
    for earlier in [poll for poll in _held[player] if page.id and poll.page.id == page.id]:
        _release(player, earlier)
    return len(_held.get(player, ())) < MAX_HELD_POLLS_PER_PLAYER


def _release(player: str | None, poll: _HeldPoll) -> None:
    poll.end()
    if player in _held and poll in _held[player]:
        _held[player].remove(poll)
        if not _held[player]:
            del _held[player]
