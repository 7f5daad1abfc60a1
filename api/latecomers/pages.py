"""The page on which a latecomer joins, and what the table's page says of latecomers."""

from starlette.responses import Response

from api.latecomers.service import Latecomers, has_bot_in_play, may_join
from api.tables.model.table import Status
from api.tables.play.pages.regions import macros
from api.tables.seats.pages import number_in
from api.tables.views.table import TableView
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post


async def page(request: PageRequest) -> Response:
    table_view = await request.services.evenings.latest(request.caller, request.table_id)
    has_no_form = table_view.status is Status.OPEN or not may_join(table_view)
    if has_no_form and not request.flash.reason:
        return request.redirect(f"/tables/{table_view.id}")
    return request.page(
        "latecomers/join.html",
        table_view=table_view,
        name=forms.suggested_name(request.caller.player),
        can_take_over=table_view.bots_open and has_bot_in_play(table_view),
    )


async def join(request: PageRequest) -> Response:
    await _introduce(request)
    table_view = await request.services[Latecomers].join_next(request.caller, request.table_id)
    return request.redirect(f"/tables/{table_view.id}")


async def take_over(request: PageRequest) -> Response:
    await _introduce(request)
    table_view = await request.services[Latecomers].take_over(request.caller, request.table_id)
    return request.redirect(f"/tables/{table_view.id}")


async def stop_waiting(request: PageRequest) -> None:
    await request.services[Latecomers].stop_waiting(request.caller, request.table_id)


async def open_bots(request: PageRequest) -> None:
    allowed = bool(await request.field("allowed"))
    await request.services[Latecomers].open_bots(request.caller, request.table_id, allowed)


async def turn_away(request: PageRequest) -> None:
    latecomer = await number_in(request, "latecomer")
    await request.services[Latecomers].turn_away(request.caller, request.table_id, latecomer)


def notice(table_view: TableView, language: str) -> str:
    invited = may_join(table_view)
    # A question needs the room.
    is_told = table_view.latecomers and not table_view.is_my_move
    if not (invited or is_told or table_view.was_turned_away):
        return ""
    parts = macros("latecomers/notices", language)
    return str(parts.notice(table_view, invited, has_bot_in_play(table_view)))


async def _introduce(request: PageRequest) -> None:
    # No guest is made for a missing table.
    await request.services.view(request.caller, request.table_id)
    await forms.introduce(request)


_NEXT = "/tables/{table_id}/next"
ROUTES = [
    get(_NEXT, page),
    post(_NEXT, join, page=_NEXT, slot="join"),
    post(f"{_NEXT}/take-over", take_over, page=_NEXT, slot="join"),
    post(f"{_NEXT}/stop", stop_waiting),
    post(f"{_NEXT}/bots", open_bots),
    post(f"{_NEXT}/turn-away", turn_away),
]
