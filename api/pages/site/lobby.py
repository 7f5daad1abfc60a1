"""A table before its game: the invitation, the seats, the options and the chat."""

from collections.abc import Awaitable, Callable

from starlette.responses import Response
from starlette.routing import Route

from api.pages.game import actions, chat
from api.pages.polling import changed_sight
from api.pages.rendering import render
from api.pages.site import forms, options
from api.pages.site.forms import ACCEPTED, Rejection
from api.pages.site.sharing import link_to
from api.pages.visit import Visit, get, post
from api.refusals import Refused
from api.tables.events import ChatSaid
from api.tables.record import Status
from api.tables.sight import Sight
from api.words.narrator import Narrator
from engine.pieces import MAX_PLAYERS, MIN_PLAYERS
from engine.terms import BotLevel

_LINES_SHOWN = 60
_SEATS = {str(number): number for number in range(MAX_PLAYERS)}


async def lobby_page(visit: Visit, sight: Sight, rejection: Rejection = ACCEPTED) -> Response:
    context = await _context(visit, sight, rejection)
    return visit.page("site/lobby.html", rejection.status, here=f"/tables/{sight.id}", **context)


async def poll_lobby(visit: Visit) -> Response:
    sight = await changed_sight(visit, visit.request.query_params.get("version", ""))
    if isinstance(sight, Response):
        return sight
    if sight.status is not Status.OPEN or not visit.from_htmx:
        return visit.redirect(f"/tables/{sight.id}")
    context = await _context(visit, sight, ACCEPTED)
    return visit.html(render("site/lobby/table.html", visit.language, **context))


async def _context(visit: Visit, sight: Sight, rejection: Rejection) -> dict[str, object]:
    entries = await sight.events(max(0, sight.cursor - _LINES_SHOWN))
    return {
        "sight": sight,
        "rejection": rejection,
        "name": forms.suggested_name(visit.caller.player),
        "link": link_to(visit, f"/tables/{sight.id}"),
        "settings": options.settings_of(sight.options, visit.language),
        "retunings": options.retunings(),
        "levels": BotLevel,
        "free_seats": MAX_PLAYERS - len(sight.seats),
        "can_start": len(sight.seats) >= MIN_PLAYERS,
        "lines": [(*entry, isinstance(entry.event, ChatSaid)) for entry in entries],
        "narrator": Narrator(visit.language, sight.names),
    }


async def _join(visit: Visit) -> Sight:
    await visit.hall.look(visit.caller, visit.table_id)  # No guest is made for a missing table.
    await forms.introduce(visit, await visit.field("name"))
    return await visit.hall.lobby.join(visit.caller, visit.table_id)


async def _add_bot(visit: Visit) -> Sight:
    level = forms.chosen(await visit.field("level"), BotLevel.__members__)
    return await visit.hall.lobby.add_bot(visit.caller, visit.table_id, level)


async def _remove_seat(visit: Visit) -> Sight:
    number, name = forms.chosen(await visit.field("seat"), _SEATS), await visit.field("occupant")
    return await visit.hall.lobby.remove_seat(visit.caller, visit.table_id, number, name)


async def _set_options(visit: Visit) -> Sight:
    changes = options.changes_in(await visit.form())
    return await visit.hall.lobby.set_options(visit.caller, visit.table_id, changes)


async def _say(visit: Visit) -> Sight:
    return await visit.hall.chat.say(visit.caller, visit.table_id, await visit.field("message"))


def _action(name: str, section: str, act: Callable[[Visit], Awaitable[Sight]]) -> Route:
    """A refusal shows in `section`."""

    async def lobby_action(visit: Visit) -> Response:
        try:
            await act(visit)
        except Refused as refused:
            if visit.from_htmx:
                raise
            rejection = await forms.rejection(visit, section, refused)
            sight = await visit.hall.look(visit.caller, visit.table_id)
            if sight.status is Status.OPEN:
                return await lobby_page(visit, sight, rejection)
        return chat.done(visit)

    return post(f"/tables/{{table_id}}/lobby/{name}", lobby_action)


ROUTES = [
    get("/tables/{table_id}/lobby", poll_lobby),
    _action("join", "next", _join),
    _action("start", "next", lambda visit: visit.hall.lobby.start(visit.caller, visit.table_id)),
    _action("bots", "seats", _add_bot),
    _action("remove", "seats", _remove_seat),
    _action("options", "options", _set_options),
    _action("chat", "chat", _say),
    post("/tables/{table_id}/lobby/leave", actions.leave),
]
