"""What the page of an ending fetches, and the picture that a finished table's link shows."""

from markupsafe import Markup, escape
from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.tables.endings.picture import digest_of, drawing_of, has_picture, png_of
from api.tables.endings.places import places_of
from api.tables.endings.service import highlights_of
from api.tables.narration import highlights as words
from api.tables.narration.voice import Voice
from api.tables.play.pages.game_log import lines
from api.web.page_request import PageRequest
from api.web.rendering import player_name
from api.web.routing import get


class _PageVoice(Voice):
    """Its sentences are HTML, in which a name keeps its direction."""

    def fill(self, text: str, values: dict[str, object]) -> str:
        return escape(text) % values

    def player(self, seat: int | None) -> str:
        return player_name(super().player(seat))


async def story(request: PageRequest) -> Response:
    """The podium with its awards and moments, or before the end the caller's own defeat."""
    table_view = await request.services.view(request.caller, request.table_id)
    view = table_view.view
    if view is None:
        raise HTTPException(404)
    highlights, defeat = await highlights_of(table_view), None
    if view.seat is not None:
        fleet = view.fleets[view.seat]
        # In a game for points nobody is knocked out, and the podium tells the result.
        is_down = fleet.wrecked and not view.outcome
        if is_down or (fleet.eliminated and not view.variant.for_points):
            defeat = highlights.defeats.get(view.seat)
    return request.fragment(
        "tables/endings/story.html",
        table_view=table_view,
        view=view,
        places=places_of(view) if view.outcome else (),
        highlights=highlights,
        defeat=defeat,
        voice=_PageVoice(request.language, table_view.names),
        words=words,
        lines_of=lambda moment: Markup(lines(table_view, moment.entries)),
    )


async def story_on_screen(request: PageRequest) -> Response:
    request.caller = request.caller._replace(player=None, token="")
    return await story(request)


async def picture(request: PageRequest) -> Response:
    table_view = await request.services.view(request.caller, request.table_id)
    if not has_picture(table_view):
        raise HTTPException(404)
    drawing = drawing_of(table_view)
    # A cache must ask each time, since a name may have been deleted.
    headers = {
        "cache-control": "private, no-cache",
        "etag": f'"{digest_of(drawing)}"',
        "x-content-type-options": "nosniff",
        "x-robots-tag": "noindex",
    }
    if request.raw.headers.get("if-none-match") == headers["etag"]:
        return Response(status_code=304, headers=headers)
    png = await png_of(drawing, request.services.rate_limiter, request.caller.address)
    return Response(png, headers=headers, media_type="image/png")


ROUTES = [
    get("/tables/{table_id}/story", story),
    get("/tables/{table_id}/screen/story", story_on_screen),
    get("/tables/{table_id}/result.png", picture),
]
