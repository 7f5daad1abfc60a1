"""Lists of tables: the public ones, and the visitor's own. Each page keeps its list current."""

from datetime import UTC, datetime
from functools import partial

from babel.dates import format_datetime
from markupsafe import Markup
from starlette.responses import Response

from api.i18n import locale_of
from api.tables.lists.service import OwnTables
from api.tables.narration.options import tempo_of
from api.tables.views.table import TableView
from api.web.page_request import PageRequest
from api.web.routing import get
from engine.pieces import MAX_PLAYERS
from engine.presets import preset_of

_TABLES_PER_PAGE = 12


async def public_tables(request: PageRequest) -> Response:
    after, listing = request.raw.query_params.get("after"), request.services.listing
    page = await listing.public(request.caller, _TABLES_PER_PAGE, after)
    return _list(request, page.tables, public=True, after=after, next=page.next)


async def my_tables(request: PageRequest) -> Response:
    listing = request.services.listing
    own = await listing.concerning(request.caller) if request.caller.player else OwnTables([])
    added = {} if request.from_htmx else await request.context_for("my_tables")
    return _list(request, own.tables, public=False, unreachable=own.unreachable, **added)


async def waiting_tables(request: PageRequest) -> Response:
    return request.fragment("tables/lists/waiting.html", 10, waiting=await waiting_for(request))


async def waiting_for(request: PageRequest) -> list[TableView]:
    tables = await request.services.listing.mine(request.caller) if request.caller.player else []
    return [table_view for table_view in tables if table_view.is_my_move]


def _list(request: PageRequest, tables: list[TableView], **given: object) -> Response:
    context: dict[str, object] = {
        "after": None,
        "next": None,
        "unreachable": 0,
        "tables": tables,
        "most": MAX_PLAYERS,
        "preset_of": preset_of,
        "tempo_of": tempo_of,
        "time": partial(time_element, request.language),
        **given,
    }
    if request.from_htmx:
        return request.fragment("tables/lists/table_list.html", **context)
    template = (
        "tables/lists/public_tables.html" if context["public"] else "tables/lists/my_tables.html"
    )
    return request.page(template, 200, **context)


def time_element(language: str, at: int) -> Markup:
    """In UTC. The page's script puts it into the reader's time zone."""
    moment = datetime.fromtimestamp(at // 1000, UTC)
    words = format_datetime(moment, "long", locale=locale_of(language))
    return Markup('<time datetime="{}">{}</time>').format(moment.isoformat(), words)


ROUTES = [
    get("/tables", public_tables),
    get("/me/tables", my_tables),
    get("/me/waiting", waiting_tables),
]
