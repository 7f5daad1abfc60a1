"""What the page fetches only when it is asked for."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.i18n import translations
from api.tables.narration.options import settings_of
from api.tables.narration.recap import recap_of
from api.tables.narration.voice import Voice
from api.tables.narration.why_not import why_not
from api.tables.play import service as play
from api.tables.play.pages.orders import can_order
from api.tables.play.pages.regions import macros
from api.tables.views.table import TableView
from api.text import whole_number
from api.web import requests
from api.web.page_request import PageRequest
from engine.terms import Deck
from engine.view import View

# In events, chat included. A round of eight is about 200.
_LONGEST_ROUND = 600


async def menu(request: PageRequest) -> Response:
    table_view, view = await _game(request)
    settings = settings_of(table_view.options, request.language)
    links = request.services.footer_links
    return request.html(
        macros("tables/play/menu", request.language).menu(table_view, view, settings, links)
    )


async def piles(request: PageRequest) -> Response:
    table_view, view = await _game(request)
    return request.html(macros("tables/play/sheets", request.language).piles(table_view.id, view))


async def ship(request: PageRequest) -> Response:
    """The ship's whole fleet, if it is in one."""
    table_view, view = await _game(request)
    number, sheets = _number(request), macros("tables/play/sheets", request.language)
    if found := view.find(number):
        return request.html(sheets.fleet(found[0], table_view.names, number, view))
    if number not in view.decks.ids(Deck.SHIP):
        raise HTTPException(404)
    return request.html(sheets.ship(number))


async def card(request: PageRequest) -> Response:
    """Why a card in the hand cannot be played just now."""
    table_view, view = await _game(request)
    number = _number(request)
    if number not in (view.hand or ()):
        raise HTTPException(404)
    decision = table_view.decision
    if can_order(table_view, view) and (orders := table_view.orders):
        view, decision = orders.plan.view, orders.decision
    reason = why_not(view, decision, number, request.language)
    return request.html(macros("tables/play/sheets", request.language).why_not(number, reason))


async def hint(request: PageRequest) -> Response:
    table_view, _ = await _game(request)
    advice, language = play.hint(table_view), request.language
    if advice is None:
        return Response(status_code=204)
    reason = translations(language).gettext(advice.reason.value)
    return request.html(macros("tables/play/sheets", language).hint(advice.move.key, reason))


async def recap(request: PageRequest) -> Response:
    """What was done to the player's fleet since their last turn. It may be nothing."""
    table_view, view = await _game(request)
    if view.seat is None:
        return request.html("")
    entries = await table_view.events(max(0, table_view.cursor - _LONGEST_ROUND))
    voice = Voice(request.language, table_view.names)
    sentences = recap_of(voice, [entry.event for entry in entries], view.seat)
    return request.html(macros("tables/play/sheets", request.language).recap(sentences).strip())


async def recording(request: PageRequest) -> Response:
    """With no sound, the page plays the weapon's own."""
    if requests.RECORDINGS_COOKIE not in request.raw.cookies:
        table_view = await request.services.access.find(request.caller, request.table_id)
        if not table_view or table_view.among_strangers:
            return Response(status_code=204)
    found = await request.services.play.recording(request.table_id, request.raw.path_params["name"])
    if found is None:
        raise HTTPException(404)
    headers = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
    return Response(found[0], headers=headers, media_type=found[1])


def _number(request: PageRequest) -> int:
    number = whole_number(request.raw.path_params["number"])
    if number is None:
        raise HTTPException(404)
    return number


async def _game(request: PageRequest) -> tuple[TableView, View]:
    table_view = await request.services.view(request.caller, request.table_id)
    if table_view.view is None:
        raise HTTPException(404)
    return table_view, table_view.view
