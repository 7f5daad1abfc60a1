"""The small buttons beside the latest news, and what they post: undo and standing answers."""

from starlette.exceptions import HTTPException

from api.tables.model.standing_answers import StandingAnswer
from api.tables.play.pages.regions import Region, cached_region
from api.tables.views.table import TableView
from api.web.page_request import PageRequest
from engine.questions import asks_only_the_side
from engine.view import View


def tools_region(table_view: TableView, view: View, language: str) -> Region:
    playing = not (view.seat is None or view.outcome or view.fleets[view.seat].eliminated)
    standing = table_view.standing_answer if playing else None
    has_switch = asks_only_the_side(view.rules)
    inputs = table_view.id, table_view.hints_allowed, table_view.undo_id, standing, has_switch
    return cached_region("tools", language, "tools.tools", *inputs)


async def undo(request: PageRequest) -> None:
    undo_id = await request.field("undo_id") or None
    await request.services.play.undo(request.caller, request.table_id, undo_id)


async def set_standing_answer(request: PageRequest) -> None:
    try:
        answer = StandingAnswer(await request.field("answer"))
    except ValueError:
        raise HTTPException(400) from None
    await request.services.play.set_standing_answer(request.caller, request.table_id, answer)
