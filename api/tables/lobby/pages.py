"""A table before its game: the invitation, the seats, the options and the chat."""

from starlette.responses import Response

from api.tables.chat import messages as chat
from api.tables.live.open_page import OpenPage
from api.tables.live.page_version import PageVersion
from api.tables.live.polling import next_view
from api.tables.lobby import options_form as options
from api.tables.model.table import Status
from api.tables.narration.formats import formats_for
from api.tables.narration.options import settings_of, tempo_of
from api.tables.play.pages import game_log
from api.tables.seats.pages import number_in
from api.tables.views.table import TableView
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post
from api.web.sharing import link_to
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.terms import BotLevel
from engine.variant import variant_of

_LINES_SHOWN = 60


async def lobby_page(request: PageRequest, table_view: TableView) -> Response:
    context = await _context(request, table_view)
    if table_view.my_seat is not None:
        context |= await request.context_for("lobby")
    return request.page("tables/lobby/lobby.html", 200, here=f"/tables/{table_view.id}", **context)


async def poll_lobby(request: PageRequest) -> Response:
    version = PageVersion.parse(request.raw.query_params.get("version", ""))
    table_view = await next_view(request, OpenPage(version))
    if isinstance(table_view, Response):
        return table_view
    if table_view.status is not Status.OPEN or not request.from_htmx:
        return request.redirect(f"/tables/{table_view.id}")
    context = await _context(request, table_view)
    return request.fragment("tables/lobby/table.html", **context)


async def _context(request: PageRequest, table_view: TableView) -> dict[str, object]:
    start = max(0, table_view.cursor - _LINES_SHOWN)
    earlier = [each for each in await chat.latest(table_view) if each.cursor.position <= start]
    entries = earlier + await table_view.events(start)
    rules, seats = table_view.rules, len(table_view.seats)
    return {
        "table_view": table_view,
        "version": PageVersion.of(table_view, request.language).text,
        "hold_seconds": request.services.settings.poll_seconds,
        "name": forms.suggested_name(request.caller.player),
        "link": link_to(request, f"/tables/{table_view.id}"),
        "settings": settings_of(table_view.options, request.language),
        "tempo": tempo_of(table_view.options, request.language),
        "formats": formats_for(rules, seats, request.language),
        "sides_fit": variant_of(rules).can_seat(seats),
        "retunings": options.retunings(table_view.rules),
        "levels": BotLevel,
        "free_seats": MAX_PLAYERS - len(table_view.seats),
        "can_start": len(table_view.seats) >= MIN_PLAYERS,
        "lines": game_log.told(table_view, entries),
    }


async def _join(request: PageRequest) -> None:
    # No guest is made for a missing table.
    await request.services.view(request.caller, request.table_id)
    await forms.introduce(request)
    await request.services.lobby.join(request.caller, request.table_id)


async def _add_bot(request: PageRequest) -> None:
    level = forms.chosen(await request.field("level"), BotLevel.__members__)
    await request.services.lobby.add_bot(request.caller, request.table_id, level)


async def _remove_seat(request: PageRequest) -> None:
    number, name = await number_in(request, "seat"), await request.field("occupant")
    await request.services.lobby.remove_seat(request.caller, request.table_id, number, name)


async def _move_seat(request: PageRequest) -> None:
    number, to = await number_in(request, "seat"), await number_in(request, "to")
    name = await request.field("occupant")
    await request.services.lobby.move_seat(request.caller, request.table_id, number, to, name)


async def _let_back(request: PageRequest) -> None:
    author = await number_in(request, "author")
    await request.services.lobby.let_back(request.caller, request.table_id, author)


async def _set_ready(request: PageRequest) -> None:
    ready = bool(await request.field("ready"))
    await request.services.evenings.set_ready(request.caller, request.table_id, ready)


async def _set_options(request: PageRequest) -> None:
    changes = await options.changes_in(request)
    await request.services.lobby.set_options(request.caller, request.table_id, changes)


async def _start(request: PageRequest) -> None:
    """The Start button sends the options' form, since a change to it may still be on its way."""
    if await options.changes_in(request):
        await _set_options(request)
    await request.services.lobby.start(request.caller, request.table_id)


_LOBBY = "/tables/{table_id}/lobby"
ROUTES = [
    get(_LOBBY, poll_lobby),
    post(f"{_LOBBY}/join", _join, slot="next"),
    post(f"{_LOBBY}/start", _start, slot="next"),
    post(f"{_LOBBY}/bots", _add_bot, slot="seats"),
    post(f"{_LOBBY}/remove", _remove_seat, slot="seats"),
    post(f"{_LOBBY}/move", _move_seat, slot="seats"),
    post(f"{_LOBBY}/let-back", _let_back, slot="seats"),
    post(f"{_LOBBY}/ready", _set_ready, slot="next"),
    post(f"{_LOBBY}/options", _set_options, slot="options"),
]
