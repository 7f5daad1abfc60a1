"""Saying, reacting and muting, and a table's whole chat and log from their start."""

from starlette.responses import Response

from api.tables.chat import messages as chat
from api.tables.model.cursors import Entry
from api.tables.model.events import ChatSaid
from api.tables.model.reactions import ReactionKind
from api.tables.narration.narrator import is_minor
from api.tables.play.pages import game_log
from api.tables.seats.pages import number_in
from api.text import whole_number
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post

_LINES_PER_PAGE = 300


async def say(request: PageRequest) -> None:
    message = await request.field("message")
    await request.services.chat.say(request.caller, request.table_id, message)


async def react(request: PageRequest) -> None:
    kind = forms.chosen(await request.field("kind"), ReactionKind.__members__)
    await request.services.chat.react(request.caller, request.table_id, kind)


async def mute(request: PageRequest) -> None:
    muted = bool(await request.field("muted"))
    if not request.caller.player:
        # A spectator's muting needs a guest to belong to. None is made for a missing table.
        await request.services.view(request.caller, request.table_id)
        await forms.introduce(request)
    author = await number_in(request, "author")
    await request.services.chat.mute(request.caller, request.table_id, author, muted)


async def history(request: PageRequest) -> Response:
    table_view = await request.services.view(request.caller, request.table_id)
    only_chat = "chat" in request.raw.query_params
    position = whole_number(request.raw.query_params.get("after", "")) or 0
    shown: list[Entry] = []
    while position < table_view.cursor and len(shown) <= _LINES_PER_PAGE:
        entries = await table_view.events(position, chat.EVENTS_PER_READ)
        shown += [entry for entry in entries if _is_shown(entry, only_chat)]
        position += chat.EVENTS_PER_READ
    page = shown[:_LINES_PER_PAGE]
    return request.page(
        "tables/chat/history.html",
        table_view=table_view,
        only_chat=only_chat,
        lines=game_log.told(table_view, page),
        next_after=page[-1].cursor.position if len(shown) > len(page) else None,
    )


def _is_shown(entry: Entry, only_chat: bool) -> bool:
    if isinstance(entry.event, ChatSaid):
        return bool(entry.event.message)
    return not (only_chat or is_minor(entry.event))


ROUTES = [
    post("/tables/{table_id}/chat", say, slot="chat"),
    post("/tables/{table_id}/react", react),
    post("/tables/{table_id}/mute", mute),
    get("/tables/{table_id}/history", history),
]
