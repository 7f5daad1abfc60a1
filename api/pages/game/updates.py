"""The page, and the poll that keeps it current by sending only the regions that differ."""

from markupsafe import Markup
from starlette.responses import Response

from api.pages.game import chat, game_log
from api.pages.game.prompt import prompt_regions
from api.pages.game.regions import DIGEST_LENGTH, Region, board, macros
from api.pages.polling import changed_view, cursor_of
from api.pages.request import PageRequest
from api.tables.view import TableView
from engine.terms import Phase
from engine.view import View

_TURN = (Phase.DISCARD, Phase.DRAW, Phase.BUILD, Phase.MANEUVER, Phase.ATTACK)
_MORPH = ' hx-swap-oob="outerMorph"'


async def game_page(request: PageRequest, table_view: TableView) -> Response:
    view, language = table_view.view, request.language
    assert view is not None
    return request.page(
        "game/table.html",
        table_view=table_view,
        view=view,
        phases=_TURN,
        hold_seconds=request.services.settings.poll_seconds,
        regions={region.id: region for region in _regions(table_view, view, language)},
        now=Markup(_now(table_view, view)),
        log=Markup(game_log.lines(table_view, await game_log.recent(table_view), language)),
        messages=await chat.history(table_view),
    )


async def poll(request: PageRequest) -> Response:
    """`at` is the page's version, and `has` its regions' digests in the order of their ids."""
    query, language = request.raw.query_params, request.language
    version, has = query.get("at", ""), query.get("has", "")
    table_view = await changed_view(request, version)
    if isinstance(table_view, Response):
        return table_view
    view, cursor = table_view.view, cursor_of(version)
    if view is None or cursor > table_view.cursor:
        # The page is ahead of the table, as after a backup was restored.
        return Response(status_code=204, headers={"hx-refresh": "true"})
    html = [_now(table_view, view, _MORPH)]
    for place, region in enumerate(_regions(table_view, view, language)):
        if not has.startswith(region.digest, place * DIGEST_LENGTH):
            html.append(region.html(_MORPH))
    entries = await game_log.recent(table_view, cursor)
    if lines := game_log.lines(table_view, entries, language):
        html.append(f'<div id="log" hx-swap-oob="append">{lines}</div>')
    if messages := chat.messages(entries):
        said = macros("chat", language).said(messages)
        html.append(f'<div id="talk" hx-swap-oob="append">{said}</div>')
    return request.html("".join(html))


def _regions(table_view: TableView, view: View, language: str) -> list[Region]:
    regions = table_view.memo.get((Region, language))
    if not isinstance(regions, list):
        regions = sorted(
            board(table_view, view, language) + prompt_regions(table_view, view, language)
        )
        table_view.memo[Region, language] = regions
    return regions


def _now(table_view: TableView, view: View, attributes: str = "") -> str:
    """The time goes as what is left of it, since the browser's clock may be wrong."""
    if view.active_seat is not None:
        attributes += f' data-active="{view.active_seat}"'
    if (left := table_view.time_left) is not None:
        attributes += f' data-left="{left}"'
    return f'<i id="now" data-at="{table_view.version}"{attributes}></i>'
