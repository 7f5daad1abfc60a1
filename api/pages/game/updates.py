"""The page, and the poll that keeps it current by sending only the regions that differ."""

from markupsafe import Markup
from starlette.responses import Response

from api.pages.game import chat, journal
from api.pages.game.helm import helm
from api.pages.game.regions import DIGEST_LENGTH, Region, board, macros
from api.pages.polling import changed_sight, cursor_of
from api.pages.visit import Visit
from api.tables.sight import Sight
from engine.terms import Phase
from engine.view import View

_TURN = (Phase.DISCARD, Phase.DRAW, Phase.BUILD, Phase.MANEUVER, Phase.ATTACK)
_MORPH = ' hx-swap-oob="outerMorph"'


async def game_page(visit: Visit, sight: Sight) -> Response:
    view, language = sight.view, visit.language
    assert view is not None
    return visit.page(
        "game/table.html",
        sight=sight,
        view=view,
        phases=_TURN,
        hold_seconds=visit.hall.settings.poll_seconds,
        regions={region.id: region for region in _regions(sight, view, language)},
        now=Markup(_now(sight, view)),
        log=Markup(journal.lines(sight, await journal.recent(sight), language)),
        messages=await chat.history(sight),
    )


async def poll(visit: Visit) -> Response:
    """`at` is the page's version, and `has` its regions' digests in the order of their ids."""
    query, language = visit.request.query_params, visit.language
    version, has = query.get("at", ""), query.get("has", "")
    sight = await changed_sight(visit, version)
    if isinstance(sight, Response):
        return sight
    view, cursor = sight.view, cursor_of(version)
    if view is None or cursor > sight.cursor:
        # The page is ahead of the table, as after a backup was restored.
        return Response(status_code=204, headers={"hx-refresh": "true"})
    html = [_now(sight, view, _MORPH)]
    for place, region in enumerate(_regions(sight, view, language)):
        if not has.startswith(region.digest, place * DIGEST_LENGTH):
            html.append(region.html(_MORPH))
    entries = await journal.recent(sight, cursor)
    if lines := journal.lines(sight, entries, language):
        html.append(f'<div id="log" hx-swap-oob="append">{lines}</div>')
    if messages := chat.messages(entries):
        said = macros("chat", language).said(messages)
        html.append(f'<div id="talk" hx-swap-oob="append">{said}</div>')
    return visit.html("".join(html))


def _regions(sight: Sight, view: View, language: str) -> list[Region]:
    regions = sight.memo.get((Region, language))
    if not isinstance(regions, list):
        regions = sorted(board(sight, view, language) + helm(sight, view, language))
        sight.memo[Region, language] = regions
    return regions


def _now(sight: Sight, view: View, attributes: str = "") -> str:
    """The time goes as what is left of it, since the browser's clock may be wrong."""
    if view.active_seat is not None:
        attributes += f' data-active="{view.active_seat}"'
    if (left := sight.time_left) is not None:
        attributes += f' data-left="{left}"'
    return f'<i id="now" data-at="{sight.version}"{attributes}></i>'
