"""The log's and the chat's part of an update."""

from markupsafe import escape

from api.tables.chat import messages as chat
from api.tables.live.page_version import PageVersion
from api.tables.narration.names import ship_name
from api.tables.play.pages import game_log
from api.tables.play.pages.regions import macros
from api.tables.views.table import TableView

# Eight preparations come as more events than are kept in memory, and a page needs them all.
_LONGEST_REVEAL = 250


def must_redraw(version: PageVersion, table_view: TableView) -> bool:
    """A page is out of date once someone is muted, renamed, forgotten or has a new emblem."""
    return version.filter_version not in ("", table_view.filter_version)


async def update(version: PageVersion, table_view: TableView, language: str) -> str:
    redraw = must_redraw(version, table_view)
    if not redraw and table_view.cursor - version.cursor <= _LONGEST_REVEAL:
        entries = await table_view.events(version.cursor)
    else:
        entries = await game_log.recent(table_view, 0 if redraw else version.cursor)
    if redraw:
        messages = await chat.latest(table_view)
    else:
        messages = await chat.missed(table_view, version.cursor, entries)
    parts = {
        "log": game_log.lines(table_view, entries),
        "talk": macros("tables/chat/chat", language).said(table_view, messages) if messages else "",
    }
    if redraw:
        parts |= {f"name{seat}": escape(name) for seat, name in enumerate(table_view.names)}
        for seat, ship in enumerate(table_view.command_ships):
            parts[f"flagship{seat}"] = escape(ship_name(ship, language))
    swap = "innerHTML" if redraw else "append"
    return "".join(
        f'<div id="{place}" hx-swap-oob="{swap}">{html}</div>'
        for place, html in parts.items()
        if html or redraw
    )
