"""What the table tells or asks a player apart from the game's own questions."""

from api.pages.game.regions import Region, cached_region
from api.tables.view import TableView
from engine.terms import Phase
from engine.view import View


def notices_region(table_view: TableView, view: View, language: str) -> Region:
    playing = not (
        view.seat is None or view.phase is Phase.OVER or view.fleets[view.seat].eliminated
    )
    me = table_view.seats[view.seat] if playing and view.seat is not None else None
    absent, late = bool(me and me.absence), bool(me and me.out_of_time)
    return cached_region("notices", language, "notices.notices", absent, late)
