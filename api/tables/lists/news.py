"""Telling a player, on whatever page they are, what has happened at their other tables."""

import re
from enum import StrEnum, auto

from starlette.responses import Response

from api.refusals import RefusalCode, ignoring
from api.storage.clock import now_ms
from api.tables.evenings.gathering import others_gather
from api.tables.model.table import Status
from api.tables.views.table import TableView
from api.web.page_request import PageRequest
from api.web.routing import despite_ban, get

_TABLES_LOOKED_AT = 6
_MOST_SHOWN = 2
# How soon a page asks again, when news may come at any moment and when none is likely.
_SOON_SECONDS, _SELDOM_SECONDS = 3, 60
_RECENT_SECONDS = 3_600
_TABLE_PAGE = re.compile(r"/tables/(\w+)(/.*)?")


class News(StrEnum):
    BEGUN = auto()
    REMATCH = auto()
    LOBBY = auto()
    REMOVED = auto()
    HANDED_OVER = auto()


def news_of(table_view: TableView) -> News | None:
    """It follows from the table as it is, so it goes when it stops being true."""
    if table_view.status is Status.FINISHED:
        return None
    if table_view.my_seat is None:
        if table_view.lost_seat is not None:
            return News.HANDED_OVER
        return News.REMOVED if table_view.removed_at and _is_recent(table_view) else None
    if table_view.seats[table_view.my_seat].reserved:
        return News.LOBBY if others_gather(table_view) else None
    view = table_view.view
    if not (view and table_view.yet_to_act) or view.fleets[table_view.my_seat].eliminated:
        return None
    if not _has_company(table_view):
        return None
    return News.REMATCH if table_view.previous_table else News.BEGUN


async def news(request: PageRequest) -> Response:
    """`here` is the address of the page that asks."""
    tables: list[TableView] = []
    if request.caller.player:
        tables = await request.services.listing.latest(request.caller, _TABLES_LOOKED_AT)
    page = _TABLE_PAGE.fullmatch(request.raw.query_params.get("here", "").partition("?")[0])
    if page and not page[2]:
        # A table's own page tells its news, and those of the game after it.
        tables = [each for each in tables if page[1] not in (each.id, each.previous_table)]
        expected = any(each.status is Status.OPEN and _is_recent(each) for each in tables)
    else:
        if page and request.caller.player:
            # Whoever reads a table's replay has not gone from the evening.
            with ignoring(RefusalCode.NOT_FOUND, RefusalCode.UNREADABLE):
                await request.services.view(request.caller, page[1])
        live = (each for each in tables if each.status is Status.OPEN or _has_company(each))
        expected = any(map(_is_recent, live))
    items = [(found, each) for each in tables if (found := news_of(each))][:_MOST_SHOWN]
    wait = _SOON_SECONDS if expected or items else _SELDOM_SECONDS
    notice = request.services.notice.current
    return request.fragment("tables/lists/news.html", wait, items=items, site_notice=notice)


def _has_company(table_view: TableView) -> bool:
    return sum(1 for seat in table_view.seats if seat.absence or not seat.bot) > 1


def _is_recent(table_view: TableView) -> bool:
    return now_ms() - table_view.moved_at < _RECENT_SECONDS * 1000


ROUTES = despite_ban(get("/me/news", news))
