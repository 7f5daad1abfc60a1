"""Getting a seat back, not waiting for the absent, pausing, and going on to the next game."""

from starlette.responses import Response

from api.refusals import RefusalCode, ignoring
from api.tables.evenings.gathering import others_gather
from api.tables.model.seating import no_such_seat
from api.tables.model.table import Status
from api.tables.play.pages.regions import macros
from api.text import whole_number
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post

_TABLE = "/tables/{table_id}"
_TOLD_BY_THE_NEXT_TABLE = (RefusalCode.REMOVED, RefusalCode.TABLE_FULL, RefusalCode.ALREADY_STARTED)


async def number_in(request: PageRequest, field: str) -> int:
    number = whole_number(await request.field(field))
    if number is None:
        raise no_such_seat()
    return number


async def lost_seat_page(request: PageRequest) -> Response:
    table_view = await request.services.view(request.caller, request.table_id)
    if table_view.my_seat is not None or table_view.status is Status.FINISHED:
        return request.redirect(f"/tables/{table_view.id}")
    return request.page("tables/seats/lost_seat.html", table_view=table_view)


async def recover_seat(request: PageRequest) -> None:
    # No guest is made for a missing table.
    await request.services.view(request.caller, request.table_id)
    is_new = await forms.known_player(request) is None
    await forms.introduce(request)
    code = await request.field("code")
    table_view = await request.services.seats.recover(request.caller, request.table_id, code)
    if is_new and table_view.my_seat is not None:
        await request.services.guests.rename(request.caller, table_view.names[table_view.my_seat])


async def ask_for_seat(request: PageRequest) -> None:
    number, name = await number_in(request, "seat"), await request.field("occupant")
    # No guest is made for a missing table or seat.
    if name not in (await request.services.view(request.caller, request.table_id)).names:
        raise no_such_seat()
    if await forms.known_player(request) is None:
        await forms.new_guest(request, name)
    await request.services.seats.ask_for(request.caller, request.table_id, number, name)


async def answer_request(request: PageRequest) -> None:
    number, allow = await number_in(request, "request"), bool(await request.field("allow"))
    await request.services.seats.answer(request.caller, request.table_id, number, allow)


async def hand_on_host(request: PageRequest) -> None:
    author = await number_in(request, "author")
    await request.services.lobby.hand_on_host(request.caller, request.table_id, author)


async def give_to_bot(request: PageRequest) -> None:
    number = await number_in(request, "seat")
    await request.services.seats.give_to_bot(request.caller, request.table_id, number)


async def pause(request: PageRequest) -> None:
    await request.services.play.pause(request.caller, request.table_id)


async def resume(request: PageRequest) -> None:
    await request.services.play.resume(request.caller, request.table_id)


async def return_to_lobby(request: PageRequest) -> Response:
    ready, evenings = bool(await request.field("ready")), request.services.evenings
    with ignoring(*_TOLD_BY_THE_NEXT_TABLE):
        await evenings.return_to_lobby(request.caller, request.table_id, ready)
    return await latest_table(request)


async def latest_table(request: PageRequest) -> Response:
    table_view = await request.services.evenings.latest(request.caller, request.table_id)
    return request.redirect(f"/tables/{table_view.id}")


async def gathering(request: PageRequest) -> Response:
    latest = await request.services.evenings.latest(request.caller, request.table_id)
    notice = macros("tables/play/next_game", request.language).gathering()
    return request.html(notice if others_gather(latest) else "")


ROUTES = [
    get(f"{_TABLE}/lost-seat", lost_seat_page),
    post(f"{_TABLE}/lost-seat", ask_for_seat, page=f"{_TABLE}/lost-seat", slot="ask"),
    post(f"{_TABLE}/seat-code", recover_seat, page=f"{_TABLE}/lost-seat", slot="code"),
    post(f"{_TABLE}/host", hand_on_host, slot="seats"),
    post(f"{_TABLE}/seat-requests", answer_request, slot="next"),
    post(f"{_TABLE}/stand-in", give_to_bot),
    post(f"{_TABLE}/pause", pause),
    post(f"{_TABLE}/resume", resume),
    post(f"{_TABLE}/next-game", return_to_lobby),
    get(f"{_TABLE}/latest", latest_table),
    get(f"{_TABLE}/gathering", gathering),
]
