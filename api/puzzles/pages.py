"""The daily puzzle's page, and starting a try."""

from babel.dates import format_date
from starlette.responses import Response

from api.i18n import locale_of
from api.puzzles import guide, narration
from api.puzzles.model import ONE_DAY
from api.puzzles.service import DailyPuzzle, PuzzleDay, parse_day
from api.refusals import RefusalCode, ignoring
from api.web import forms
from api.web.addresses import share_url
from api.web.page_request import PageRequest
from api.web.routing import get, post
from engine.puzzles.solver import sides
from engine.puzzles.year import DAYS

_PAGE = "/puzzle"
_DAYS_SHOWN = 7


async def _asked_for(request: PageRequest) -> PuzzleDay:
    """Today's, unless the link names another day that is still open."""
    read = request.services[DailyPuzzle].read
    with ignoring(RefusalCode.INVALID_INPUT, RefusalCode.NOT_FOUND):
        return await read(request.caller, parse_day(request.raw.query_params.get("day")))
    return await read(request.caller)


async def puzzle_page(request: PageRequest) -> Response:
    found, language = await _asked_for(request), request.language
    days = [found.today - back * ONE_DAY for back in reversed(range(_DAYS_SHOWN))]
    hours, minutes = divmod(found.time_left // 60_000 + 1, 60)
    return request.page(
        "puzzles/puzzle.html",
        found=found,
        closed=request.raw.query_params.get("day") not in (None, str(found.day)),
        date=narration.date_of(found, language),
        commanders=[fleet.commander for fleet in sides(found.puzzle.position().state)],
        summary=narration.summary(found, language),
        share=narration.share_text(found, share_url(request.raw, _PAGE), language),
        week=[
            (day, format_date(day, "EEE", locale_of(language)), found.results.on(day))
            for day in days
        ],
        hours=hours,
        minutes=minutes,
        days_in_year=DAYS,
    )


async def start(request: PageRequest) -> Response:
    day = parse_day(await request.field("day"))
    await forms.introduce(request)
    instead_of = await request.field("instead_of") or None
    table_view = await request.services[DailyPuzzle].start(request.caller, day, instead_of)
    return request.redirect(f"/tables/{table_view.id}")


ROUTES = [
    get(_PAGE, puzzle_page),
    post(_PAGE, start, page=_PAGE, slot="puzzle"),
    get("/tables/{table_id}/puzzle-hints", guide.hints),
    post("/tables/{table_id}/puzzle-hints", guide.take_hint),
]
