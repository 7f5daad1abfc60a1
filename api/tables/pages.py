"""The one address of a table: its invitation, its lobby and then its game."""

from starlette.responses import Response

from api.tables.lobby.pages import lobby_page
from api.tables.model.table import Status
from api.tables.play.pages import game_page
from api.web.page_request import PageRequest
from api.web.routing import get


async def table(request: PageRequest) -> Response:
    with request.services.watchers.watching(request.caller, request.table_id) as watcher:
        table_view = await watcher.fresh()
    if table_view.id != request.table_id:
        return request.redirect(f"/tables/{table_view.id}")
    if request.caller.id and table_view.my_seat is not None:
        await request.services.listing.relist(request.caller.id, table_view)
    if table_view.status is Status.OPEN:
        return await lobby_page(request, table_view)
    return await game_page(request, table_view)


ROUTES = [get("/tables/{table_id}", table)]
