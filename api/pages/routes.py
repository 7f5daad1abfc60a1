"""Every page's route."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ExceptionHandler

from api.i18n import N_, translations
from api.pages import assets, game, site
from api.pages.visit import Visit, get
from api.tables.record import Status

_MESSAGES = {
    404: N_("There is nothing at this address."),
    413: N_("That was more than this site accepts at once."),
    500: N_("Something went wrong on our side. No move has been lost."),
}


async def table(visit: Visit) -> Response:
    """The invitation, the lobby and then the game, all at one address."""
    with visit.hall.watches.watching(visit.caller, visit.table_id) as watcher:
        sight = await watcher.fresh()
    if sight.id != visit.table_id:
        return visit.redirect(f"/tables/{sight.id}")
    if sight.status is Status.OPEN:
        return await site.lobby_page(visit, sight)
    return await game.game_page(visit, sight)


async def error_page(request: Request, error: Exception) -> Response:
    visit = Visit(request)
    status = error.status_code if isinstance(error, HTTPException) else 500
    message = _MESSAGES.get(status, N_("That request could not be understood."))
    response = visit.trouble(status, translations(visit.language).gettext(message))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


ROUTES = [
    *game.ROUTES,
    *site.ROUTES,
    get("/tables/{table_id}", table),
    Route("/static/{hash}/{name:path}", assets.serve),
]
ERROR_PAGES: dict[type[Exception], ExceptionHandler] = {
    HTTPException: error_page,
    Exception: error_page,
}
