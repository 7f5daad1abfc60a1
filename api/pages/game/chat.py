"""Table talk, for the lobby and the game alike. game/chat.html draws it."""

from collections.abc import Sequence

from starlette.responses import Response

from api.pages.visit import Visit
from api.tables.events import ChatSaid
from api.tables.sight import Entry, Sight
from api.tables.text import whole_number

# How far back in the log a page looks for talk when it is loaded.
_HISTORY = 400


def messages(entries: Sequence[Entry]) -> list[ChatSaid]:
    """A muted player's messages come empty, and are left out."""
    return [event for _, event in entries if isinstance(event, ChatSaid) and event.message]


async def history(sight: Sight) -> list[ChatSaid]:
    return messages(await sight.events(max(0, sight.cursor - _HISTORY)))


async def say(visit: Visit) -> Response:
    await visit.hall.chat.say(visit.caller, visit.table_id, await visit.field("message"))
    return done(visit)


async def mute(visit: Visit) -> Response:
    seat, muted = whole_number(await visit.field("seat")), bool(await visit.field("muted"))
    await visit.hall.chat.mute(visit.caller, visit.table_id, -1 if seat is None else seat, muted)
    return done(visit)


def done(visit: Visit) -> Response:
    """The page's poll brings the change, so the reply to a post does not bring it again."""
    if visit.from_htmx:
        return Response(status_code=204)
    return visit.redirect(f"/tables/{visit.table_id}")
