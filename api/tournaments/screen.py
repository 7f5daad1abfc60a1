"""A tournament for the room's screen. It is a spectator's view, whoever's browser shows it."""

from collections.abc import Sequence
from typing import TypeVar

from cachetools import TTLCache
from starlette.responses import Response

from api.tables.views.table import TableView
from api.tournaments import pages
from api.tournaments.view import PairingView, TournamentView, time_until
from api.web.page_request import PageRequest
from api.web.routing import get
from api.web.sharing import link_to
from engine.variant import undamaged_hull

T = TypeVar("T")

# What does not fit is shown a part at a time.
_ROWS_AT_ONCE, _TURN_MS = 24, 9_000
# By table. However many screens are open, a process reads a table only this often.
_scores: TTLCache[str, list[int]] = TTLCache(2_000, ttl=2)


async def screen(request: PageRequest) -> Response:
    request.caller = request.caller._replace(player=None, token="")
    view = await pages.view_of(request)
    tables = view.rounds[-1].tables if view.rounds else ()
    # Four in a row, and as many rows as fit.
    shown = _part(view, tables, 12 if view.plan.table_size <= 5 else 8)
    context = pages.context_of(request, view) | {
        "link": link_to(request, f"/tournaments/{view.id}"),
        "tables": [(table, await _live_scores(request, table)) for table in shown],
        "standings": _part(view, view.standings, _ROWS_AT_ONCE),
    }
    if request.from_htmx:
        return request.fragment("tournaments/screen_live.html", **context)
    return request.page("tournaments/screen.html", 200, **context)


def _part(view: TournamentView, items: Sequence[T], size: int) -> Sequence[T]:
    """The first part comes first after a round begins or ends."""
    latest = view.rounds[-1] if view.rounds else None
    since = -time_until(latest.ended_at or latest.started_at) if latest else 0
    first = since // _TURN_MS % (-(-len(items) // size) or 1) * size
    return items[first : first + size]


async def _live_scores(request: PageRequest, table: PairingView) -> list[int]:
    if table.is_over or not table.table_id:
        return []
    if (scores := _scores.get(table.table_id)) is None:
        found = await request.services.access.find(request.caller, table.table_id)
        scores = _scores[table.table_id] = _scores_at(found) if found else []
    return scores


def _scores_at(table_view: TableView) -> list[int]:
    """Points, or else the hull that is left, which would decide if time ran out."""
    view = table_view.view
    if not (view and view.turn):
        return []
    return [each.score if view.variant.for_points else undamaged_hull(each) for each in view.fleets]


ROUTES = [get(f"{pages.PAGE}/screen", screen)]
