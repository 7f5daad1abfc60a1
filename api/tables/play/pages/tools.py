"""The small buttons beside the latest news: hints, undo and standing answers."""

from api.tables.play.pages.regions import Region, cached_region
from api.tables.views.table import TableView
from engine.questions import asks_only_the_side
from engine.view import View


def tools_region(table_view: TableView, view: View, language: str) -> Region:
    playing = not (view.seat is None or view.outcome or view.fleets[view.seat].eliminated)
    standing = table_view.standing_answer if playing else None
    has_switch = asks_only_the_side(view.rules)
    inputs = table_view.id, table_view.hints_allowed, table_view.undo_id, standing, has_switch
    return cached_region("tools", language, "tools.tools", *inputs)
