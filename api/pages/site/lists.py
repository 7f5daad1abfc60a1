"""Lists of tables: the public ones, and the visitor's own."""

from starlette.responses import Response

from api.pages.request import PageRequest, get
from engine.pieces import MAX_PLAYERS

_TABLES_PER_PAGE = 12


async def public_tables(request: PageRequest) -> Response:
    after = request.raw.query_params.get("after")
    page = await request.services.listing.public(request.caller, _TABLES_PER_PAGE, after)
    return request.page("site/public_tables.html", page=page, after=after, most=MAX_PLAYERS)


async def my_tables(request: PageRequest) -> Response:
    tables = await request.services.listing.mine(request.caller) if request.caller.player else []
    return request.page("site/my_tables.html", tables=tables)


ROUTES = [get("/tables", public_tables), get("/me/tables", my_tables)]
