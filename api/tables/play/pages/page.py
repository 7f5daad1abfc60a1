"""The game page as it is first loaded, and the regions that updates then replace."""

from operator import attrgetter

from markupsafe import Markup
from starlette.responses import Response

from api.tables.chat import messages as chat
from api.tables.live.page_version import PageVersion
from api.tables.play.pages import game_log
from api.tables.play.pages.marker import marker
from api.tables.play.pages.prompt import prompt_regions
from api.tables.play.pages.regions import Region, board, region
from api.tables.scenarios.rules import parts_of
from api.tables.views.table import TableView
from api.web.page_request import PageRequest
from engine.terms import Phase
from engine.view import View

_TURN = (Phase.DISCARD, Phase.DRAW, Phase.BUILD, Phase.MANEUVER, Phase.ATTACK)
_BY_ID = attrgetter("id")


async def game_page(request: PageRequest, table_view: TableView) -> Response:
    view, language = table_view.view, request.language
    assert view is not None
    return request.page(
        "tables/play/table.html",
        table_view=table_view,
        view=view,
        phases=_TURN,
        hold_seconds=request.services.settings.poll_seconds,
        regions={each.id: each for each in regions_of(table_view, view, language)},
        now=Markup(marker(table_view, PageVersion.of(table_view, language))),
        log=Markup(game_log.lines(table_view, await game_log.recent(table_view))),
        messages=await chat.latest(table_view),
        **await request.context_for("table", table_view),
    )


def regions_of(table_view: TableView, view: View, language: str) -> list[Region]:
    """In the order of their ids, which is the order of the digests that a page sends."""
    regions = table_view.memo.get((Region, language))
    if not isinstance(regions, list):
        regions = board(table_view, view, language) + prompt_regions(table_view, view, language)
        if table_view.scenario:
            guide = parts_of(table_view.scenario).guide
            regions.append(region("guide", guide(table_view, view, language)))
        regions.sort(key=_BY_ID)
        table_view.memo[Region, language] = regions
    return regions
