"""The way into the guided game, and keeping a lobby's seat meanwhile."""

from starlette.responses import Response

from api.lessons.service import Lessons
from api.tables.live.open_page import OpenPage
from api.tables.live.page_version import PageVersion
from api.tables.live.polling import next_view
from api.tables.model.table import Status
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post

_VERSION = '<input type="hidden" name="version" value="{}">'


async def learn(request: PageRequest) -> Response:
    lessons, player = request.services[Lessons], await forms.known_player(request)
    lesson = await lessons.current(request.caller)
    lobby_id = lesson.scenario.lobby if lesson and lesson.scenario else None
    return request.page(
        "lessons/learn.html",
        here="/learn",
        name=forms.suggested_name(player),
        lesson=lesson,
        lobby=await lessons.own_lobby(request.caller, lobby_id),
    )


async def open_lesson(request: PageRequest) -> Response:
    await forms.introduce(request)
    lobby, afresh = await request.field("lobby"), bool(await request.field("afresh"))
    lesson = await request.services[Lessons].open(request.caller, lobby, afresh)
    return request.redirect(f"/tables/{lesson.id}")


async def keep_seat(request: PageRequest) -> Response:
    """A long poll on the lobby, which counts as being there. The first one has no version."""
    if version := request.raw.query_params.get("version"):
        found = await next_view(request, OpenPage(PageVersion.parse(version)))
        if isinstance(found, Response):
            # The lesson need not reload for its lobby's sake. It starts again without a version.
            return request.html(_VERSION.format("")) if "hx-refresh" in found.headers else found
    else:
        with request.services.watchers.watching(request.caller, request.table_id) as watcher:
            found = await watcher.fresh()
    if found.my_seat is not None and found.status is Status.OPEN:
        return request.html(_VERSION.format(PageVersion.of(found, request.language).text))
    # Whoever has played there and then comes back to the lesson is left in peace.
    if found.status is Status.PLAYING and found.yet_to_act:
        return request.redirect(f"/tables/{found.id}")
    return request.html("", headers={"hx-reswap": "delete"})


ROUTES = [
    get("/learn", learn),
    post("/learn", open_lesson, page="/learn", slot="learn"),
    get("/tables/{table_id}/keep-seat", keep_seat),
]
