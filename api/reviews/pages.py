"""Asking for a review in the replay page, and the part that the page fetches while it waits."""

from typing import Any

from starlette.responses import Response

from api import throttle
from api.records.finished import Film, FinishedGame, finished_game, finished_table, opened_record
from api.records.pages import Position
from api.refusals import RefusalCode, ignoring
from api.reviews.better_move import marks_of
from api.reviews.panel import ReviewPanel
from api.reviews.service import Reviews
from api.tables.play.pages.regions import macros
from api.tables.views.table import TableView
from api.text import whole_number
from api.web import forms
from api.web.page_request import PageRequest
from api.web.routing import get, post

_TABLE, _RECORD = "/tables/{table_id}", "/records/{upload_id}"


async def review_context(
    request: PageRequest, finished: FinishedGame, film: Film
) -> dict[str, Any]:
    """With no panel, the stored review is unreadable. The replay does without it."""
    reviews, panel = request.services[Reviews], None
    if isinstance(finished, TableView):
        path, reading = f"/tables/{finished.id}", reviews.of_table(finished)
    else:
        upload_id = request.raw.path_params["upload_id"]
        path, reading = f"/records/{upload_id}", reviews.of_record(upload_id, len(finished.names))
    with ignoring(RefusalCode.UNREADABLE):
        review = await reading
        panel = await throttle.in_thread(
            lambda: ReviewPanel(review, finished, film, request.language)
        )
    from_file = not isinstance(finished, TableView)
    reviewed = not (isinstance(finished, TableView) and finished.scenario)
    context = {"panel": panel, "review_path": f"{path}/review"}
    return context | {"from_file": from_file, "reviewed": reviewed}


async def better_move(request: PageRequest, finished: FinishedGame, film: Film) -> dict[str, Any]:
    """The position of the one that the link names, if it is in the reader's own review."""
    key = request.raw.query_params.get("better")
    panel = key and (await review_context(request, finished, film))["panel"]
    if not (told := panel and panel.mistake(key)):
        return {}
    parts = macros("reviews/parts", request.language)
    words = parts.occasion(told), parts.both_moves(told)
    return {"instead": Position(told.key, told.step, told.mistake.position, *words, marks_of(told))}


async def review_section(request: PageRequest) -> Response:
    finished, film = await finished_game(request)
    if not request.from_htmx:
        return request.redirect(f"{_replay_path(request)}#review")
    context = await review_context(request, finished, film)
    return request.fragment("reviews/review.html", finished=finished, step=1, **context)


async def request_for_table(request: PageRequest) -> Response:
    table_view, film = await finished_table(request)
    await request.services[Reviews].request_for_table(request.caller, table_view)
    return await _back(request, film)


async def request_for_record(request: PageRequest) -> Response:
    opened = await opened_record(request)
    seat = forms.chosen(await request.field("seat"), {str(n): n for n in range(len(opened.names))})
    upload_id = request.raw.path_params["upload_id"]
    await request.services[Reviews].request_for_record(request.caller, upload_id, seat)
    return await _back(request, opened.film)


async def _back(request: PageRequest, film: Film) -> Response:
    step = min(whole_number(await request.field("step")) or 1, len(film.stops))
    return request.redirect(f"{_replay_path(request)}?step={step}#review")


def _replay_path(request: PageRequest) -> str:
    found = request.raw.path_params
    return (_RECORD if "upload_id" in found else f"{_TABLE}/replay").format(**found)


ROUTES = [
    get(f"{_TABLE}/review", review_section),
    post(f"{_TABLE}/review", request_for_table, page=f"{_TABLE}/replay"),
    get(f"{_RECORD}/review", review_section),
    post(f"{_RECORD}/review", request_for_record, page=_RECORD),
]
