"""What the game page asks and posts for orders. Each post is harmless if it comes twice."""

from starlette.responses import Response

from api.tables.play.pages import orders
from api.tables.play.pages.actions import recording_in
from api.tables.play.pages.updates import reply_with_update
from api.web.page_request import PageRequest
from api.web.routing import get, post


async def plan(request: PageRequest) -> Response:
    table_view = await request.services.view(request.caller, request.table_id)
    view = table_view.view
    return request.html(orders.plan(table_view, view, request.language) if view else "")


async def give(request: PageRequest) -> Response | None:
    key, move, noise = [await request.field(name) for name in ("orders", "move", "noise")]
    order = key, move, noise, await recording_in(request)
    change = request.services.ordering.give(request.caller, request.table_id, *order)
    return await reply_with_update(request, change)


async def cancel(request: PageRequest) -> Response | None:
    key, move = await request.field("orders"), await request.field("move")
    change = request.services.ordering.cancel(request.caller, request.table_id, key, move)
    return await reply_with_update(request, change)


async def resume(request: PageRequest) -> Response | None:
    key = await request.field("orders")
    change = request.services.ordering.resume(request.caller, request.table_id, key)
    return await reply_with_update(request, change)


_ORDERS = "/tables/{table_id}/orders"
ROUTES = [
    get(_ORDERS, plan),
    post(_ORDERS, give),
    post(f"{_ORDERS}/cancel", cancel),
    post(f"{_ORDERS}/resume", resume),
]
