"""The poll that keeps the page current by sending only the regions that differ."""

from starlette.responses import Response

from api.pages.game import chat, game_log
from api.pages.game.marker import marker
from api.pages.game.page import regions_of
from api.pages.game.regions import DIGEST_LENGTH, macros
from api.pages.polling import changed_view, cursor_of
from api.pages.request import PageRequest

_MORPH = ' hx-swap-oob="outerMorph"'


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
    html = [marker(request, table_view, _MORPH)]
    for place, region in enumerate(regions_of(table_view, view, language)):
        if not has.startswith(region.digest, place * DIGEST_LENGTH):
            html.append(region.html(_MORPH))
    entries = await game_log.recent(table_view, cursor)
    if lines := game_log.lines(table_view, entries, language):
        html.append(f'<div id="log" hx-swap-oob="append">{lines}</div>')
    if messages := chat.messages(entries):
        said = macros("chat", language).said(messages)
        html.append(f'<div id="talk" hx-swap-oob="append">{said}</div>')
    return request.html("".join(html))
