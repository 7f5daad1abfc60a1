"""Keeping the game page current, by sending only the regions that differ."""

from collections.abc import Awaitable

from markupsafe import escape
from starlette.responses import Response

from api.pages import polling
from api.pages.game import chat, game_log
from api.pages.game.marker import marker
from api.pages.game.page import regions_of
from api.pages.game.regions import DIGEST_LENGTH, macros
from api.pages.page_version import PageVersion
from api.pages.polling import OpenPage
from api.pages.request import PageRequest
from api.tables.view import TableView
from api.text import whole_number

_MORPH = ' hx-swap-oob="outerMorph"'


async def poll(request: PageRequest) -> Response:
    """`hold` is the longest that the page wants to wait, in seconds."""
    page, hold = _page_of(request), whole_number(request.raw.query_params.get("hold", ""))
    table_view = await polling.next_view(request, page, hold)
    if isinstance(table_view, Response):
        return table_view
    return await _update(request, page, table_view)


async def reply_with_update(request: PageRequest, change: Awaitable[TableView]) -> Response:
    """Make a change, and answer with its update if the page has said what it shows."""
    page = _page_of(request)
    if not page.id:
        await change
        return chat.done(request)
    with polling.replying_instead(request, page):
        table_view = await change
        reload = await polling.reload_if_needed(request, page, table_view)
        return reload or await _update(request, page, table_view)


def _page_of(request: PageRequest) -> OpenPage:
    query = request.raw.query_params
    return OpenPage(
        PageVersion.parse(query.get("at", "")), query.get("has", ""), query.get("page", "")
    )


async def _update(request: PageRequest, page: OpenPage, table_view: TableView) -> Response:
    """Leaves `page` as it will be once it has the reply. `data-from` is the version it fits."""
    view, language = table_view.view, request.language
    if view is None:
        return Response(status_code=204, headers={"hx-refresh": "true"})
    html = [marker(request, table_view, f' data-from="{escape(str(page.version))}"{_MORPH}')]
    regions = regions_of(table_view, view, language)
    for place, region in enumerate(regions):
        if not page.digests.startswith(region.digest, place * DIGEST_LENGTH):
            html.append(region.html(_MORPH))
    entries = await game_log.recent(table_view, page.version.cursor)
    if lines := game_log.lines(table_view, entries, language):
        html.append(f'<div id="log" hx-swap-oob="append">{lines}</div>')
    if messages := chat.messages(entries):
        said = macros("chat", language).said(messages)
        html.append(f'<div id="talk" hx-swap-oob="append">{said}</div>')
    page.version = PageVersion.of(request, table_view)
    page.digests = "".join([region.digest for region in regions])
    return request.html("".join(html))
