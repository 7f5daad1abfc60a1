"""A table for a TV or a video call. It is a spectator's view, whoever's browser shows it."""

from operator import attrgetter

from markupsafe import Markup
from starlette.responses import Response

from api.tables.live import polling
from api.tables.live.page_version import PageVersion
from api.tables.play.pages import game_log, sheets, updates
from api.tables.play.pages.marker import marker
from api.tables.play.pages.preparation import who_is_awaited
from api.tables.play.pages.regions import Region, board, macros, region
from api.tables.views.table import TableView
from api.web.page_request import PageRequest
from api.web.routing import get
from api.web.sharing import link_to

_NOT_SHOWN = ("hand", "piles")


async def screen_page(request: PageRequest) -> Response:
    """Any table of an evening leads to its newest."""
    _become_spectator(request)
    table_view = await request.services.evenings.latest(request.caller, request.table_id)
    if table_view.id != request.table_id:
        return request.redirect(f"/tables/{table_view.id}/screen")
    language = request.language
    return request.page(
        "tables/screen/screen.html",
        table_view=table_view,
        view=table_view.view,
        link=link_to(request, f"/tables/{table_view.id}"),
        hold_seconds=request.services.settings.poll_seconds,
        regions={region.id: region for region in _regions(table_view, language)},
        now=Markup(marker(table_view, PageVersion.of(table_view, language))),
        log=Markup(game_log.lines(table_view, await game_log.recent(table_view))),
    )


async def poll(request: PageRequest) -> Response:
    _become_spectator(request)
    page = updates.page_of(request)
    table_view = await polling.next_view(request, page)
    if isinstance(table_view, Response):
        return table_view
    if page.version.frame != PageVersion.of(table_view, request.language).frame:
        # The game has started, and its page has other regions than the lobby's.
        return polling.reload()
    return await updates.update(request, page, table_view, _regions(table_view, request.language))


def _become_spectator(request: PageRequest) -> None:
    """This also keeps an open screen from counting as its browser's player being present."""
    request.caller = request.caller._replace(player=None, token="")


def _regions(table_view: TableView, language: str) -> list[Region]:
    view, parts = table_view.view, macros("tables/screen/regions", language)
    if view is None:
        return [region("gathering", parts.gathering(table_view))]
    regions = [each for each in board(table_view, view, language) if each.id not in _NOT_SHOWN]
    scores = macros("tables/screen/scores", language).scores
    regions.append(region("scores", scores(table_view, view)))
    awaited = view.preparing and who_is_awaited(view, table_view.names, language)
    regions.append(region("status", parts.status(table_view, view, awaited)))
    regions.append(region("podium", parts.podium(table_view, view)))
    return sorted(regions, key=attrgetter("id"))


_SCREEN = "/tables/{table_id}/screen"
ROUTES = [
    get(_SCREEN, screen_page),
    get(f"{_SCREEN}/updates", poll),
    get(f"{_SCREEN}/noises/{{name}}", sheets.recording),
]
