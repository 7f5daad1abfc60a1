"""Table talk, for the lobby and the game alike. game/chat.html draws it."""

from collections.abc import Sequence

from starlette.responses import Response

from api.pages.request import PageRequest
from api.tables.model.events import ChatSaid
from api.tables.view import Entry, TableView
from api.text import whole_number

# How far back in the log a page looks for talk when it is loaded.
_HISTORY = 400


def messages(entries: Sequence[Entry]) -> list[ChatSaid]:
    """A muted player's messages come empty, and are left out."""
    return [event for _, event in entries if isinstance(event, ChatSaid) and event.message]


async def history(table_view: TableView) -> list[ChatSaid]:
    return messages(await table_view.events(max(0, table_view.cursor - _HISTORY)))


async def say(request: PageRequest) -> Response:
    await request.services.chat.say(
        request.caller, request.table_id, await request.field("message")
    )
    return done(request)


async def mute(request: PageRequest) -> Response:
    seat, muted = whole_number(await request.field("seat")), bool(await request.field("muted"))
    await request.services.chat.mute_seat(
        request.caller, request.table_id, -1 if seat is None else seat, muted
    )
    return done(request)


def done(request: PageRequest) -> Response:
    """The page's poll brings the change, so the reply to a post does not bring it again."""
    if request.from_htmx:
        return Response(status_code=204)
    return request.redirect(f"/tables/{request.table_id}")
