"""Keeping the game page current, by sending only the regions that differ."""

from collections.abc import Awaitable
from html import escape

from starlette.responses import Response

from api.tables.live import polling
from api.tables.live.open_page import OpenPage
from api.tables.live.page_version import PageVersion
from api.tables.play.pages import transcript
from api.tables.play.pages.marker import marker
from api.tables.play.pages.page import regions_of
from api.tables.play.pages.regions import DIGEST_LENGTH, Region
from api.tables.views.table import TableView
from api.web.page_request import PageRequest

_MORPH = ' hx-swap-oob="outerMorph"'


async def poll(request: PageRequest) -> Response:
    page = page_of(request)
    table_view = await polling.next_view(request, page)
    if isinstance(table_view, Response):
        return table_view
    return await _game_update(request, page, table_view)


async def reply_with_update(request: PageRequest, change: Awaitable[TableView]) -> Response | None:
    """Make a change, and answer with its update if the page has said what it shows."""
    page = page_of(request)
    if not page.id:
        await change
        return None
    with polling.replying_instead(request, page):
        table_view = await change
        if await page.version.can_become(table_view, request.language):
            return await _game_update(request, page, table_view)
        return polling.reload()


def page_of(request: PageRequest) -> OpenPage:
    query = request.raw.query_params
    version = PageVersion.parse(query.get("at", ""))
    return OpenPage(version, query.get("has", ""), query.get("page", ""))


async def _game_update(request: PageRequest, page: OpenPage, table_view: TableView) -> Response:
    if table_view.view is None:
        return polling.reload()
    regions = regions_of(table_view, table_view.view, request.language)
    return await update(request, page, table_view, regions)


async def update(
    request: PageRequest, page: OpenPage, table_view: TableView, regions: list[Region]
) -> Response:
    """Leaves `page` as it will be once it has the reply. `data-from` is the version it fits."""
    language = request.language
    version = PageVersion.of(table_view, language)
    attributes = f' data-from="{escape(page.version.text)}"{_MORPH}'
    if transcript.must_redraw(page.version, table_view):
        attributes += " data-redrawn"
    html = [marker(table_view, version, attributes)]
    html += [
        region.html(_MORPH)
        for place, region in enumerate(regions)
        if not page.digests.startswith(region.digest, place * DIGEST_LENGTH)
    ]
    html.append(await transcript.update(page.version, table_view, language))
    page.version, page.digests = version, "".join([region.digest for region in regions])
    return request.html("".join(html))
