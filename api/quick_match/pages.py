"""The page on which a player waits for others, and the strip that follows them to a bots' game."""

from starlette.responses import Response

from api.quick_match.service import PRESET, QuickMatch, Search
from api.tables.views.table import TableView
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post

_PAGE = "/match"
# Once the search is over, the strip need not ask every second for the rest of the game.
_REST_SECONDS = 600


async def look(request: PageRequest) -> Response:
    await forms.introduce(request)
    agrees = bool(await request.field("with_programs"))
    search = await request.services[QuickMatch].look(request.caller, with_programs=agrees)
    return _to_game(request, search) or request.redirect(_PAGE)


async def page(request: PageRequest) -> Response:
    """It only links to a game that was found, so that the browser's Back button still works."""
    search = await request.services[QuickMatch].ask(request.caller)
    name = forms.suggested_name(request.caller.player)
    return request.page("quick_match/match.html", search=search, name=name, preset=PRESET)


async def status(request: PageRequest) -> Response:
    search = await request.services[QuickMatch].ask(request.caller)
    if search is None:
        return request.redirect(_PAGE)
    return _to_game(request, search) or request.fragment("quick_match/status.html", search=search)


async def strip(request: PageRequest) -> Response:
    search = await request.services[QuickMatch].ask(request.caller)
    rest = 0 if search else _REST_SECONDS
    strip = request.fragment("quick_match/strip.html", rest, search=search)
    return _to_game(request, search) or strip


async def stop(request: PageRequest) -> Response | None:
    return _to_game(request, await request.services[QuickMatch].stop(request.caller))


async def play_bots(request: PageRequest) -> Response:
    table_view = await request.services[QuickMatch].play_bots(request.caller)
    return request.redirect(f"/tables/{table_view.id}")


async def table_context(request: PageRequest, table_view: TableView) -> dict[str, bool]:
    """Nobody is taken out of a game with other people."""
    alone = table_view.hints_allowed
    return {"is_looking": alone and await request.services[QuickMatch].is_looking(request.caller)}


def _to_game(request: PageRequest, search: Search | None) -> Response | None:
    return request.redirect(f"/tables/{search.table.id}") if search and search.table else None


ROUTES = [
    get(_PAGE, page),
    post(_PAGE, look, page=_PAGE, slot="match"),
    get(f"{_PAGE}/status", status),
    get(f"{_PAGE}/strip", strip),
    post(f"{_PAGE}/stop", stop),
    post(f"{_PAGE}/bots", play_bots, page=_PAGE, slot="match"),
]
