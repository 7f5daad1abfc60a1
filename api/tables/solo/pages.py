"""What the game page posts in a game against bots."""

from starlette.responses import Response

from api.tables.model.table import BotPace
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import post


async def set_pace(request: PageRequest) -> None:
    pace = forms.chosen(await request.field("pace"), BotPace.__members__)
    await request.services.solo.set_pace(request.caller, request.table_id, pace)


async def skip_to_end(request: PageRequest) -> None:
    await request.services.solo.skip_to_end(request.caller, request.table_id)


async def play_again(request: PageRequest) -> Response:
    table_view = await request.services.solo.play_again(request.caller, request.table_id)
    return request.redirect(f"/tables/{table_view.id}")


ROUTES = [
    post("/tables/{table_id}/bot-pace", set_pace),
    post("/tables/{table_id}/skip", skip_to_end),
    post("/tables/{table_id}/play-again", play_again),
]
