"""Lists of tables: the public ones, and the visitor's own."""

from starlette.responses import Response

from api.pages.visit import Visit, get
from engine.pieces import MAX_PLAYERS

_TABLES_A_PAGE = 12


async def public_tables(visit: Visit) -> Response:
    after = visit.request.query_params.get("after")
    page = await visit.hall.listing.public(visit.caller, _TABLES_A_PAGE, after)
    return visit.page("site/public_tables.html", page=page, after=after, most=MAX_PLAYERS)


async def my_tables(visit: Visit) -> Response:
    tables = await visit.hall.listing.mine(visit.caller) if visit.caller.player else []
    return visit.page("site/my_tables.html", tables=tables)


ROUTES = [get("/tables", public_tables), get("/me/tables", my_tables)]
