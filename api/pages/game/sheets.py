"""What the page fetches only when it is asked for."""

from starlette.exceptions import HTTPException
from starlette.responses import Response

from api.i18n import translations
from api.pages.game.regions import macros
from api.pages.site.options import settings_of
from api.pages.visit import Visit
from api.tables import play
from api.tables.sight import Sight
from api.tables.text import whole_number
from api.words.narrator import Narrator
from api.words.why_not import why_not
from engine.cards import SHIPS
from engine.view import View


async def menu(visit: Visit) -> Response:
    sight, view = await _game(visit)
    settings = settings_of(sight.options, visit.language)
    return visit.html(macros("sheets", visit.language).menu(sight, view, settings))


async def piles(visit: Visit) -> Response:
    _, view = await _game(visit)
    return visit.html(macros("sheets", visit.language).piles(view))


async def ship(visit: Visit) -> Response:
    sight, view = await _game(visit)
    number, sheets = _number(visit), macros("sheets", visit.language)
    fleet, piece = view.find(number) or (None, None)
    if number < len(SHIPS):
        return visit.html(sheets.ship(number, piece, fleet))
    if fleet is None:
        raise HTTPException(404)
    return visit.html(sheets.command(fleet, sight.names))


async def card(visit: Visit) -> Response:
    """Why a card in the hand cannot be played just now."""
    sight, view = await _game(visit)
    number = _number(visit)
    if number not in (view.hand or ()):
        raise HTTPException(404)
    reason = why_not(view, sight.decision, number, visit.language)
    return visit.html(macros("sheets", visit.language).why_not(number, reason))


async def hint(visit: Visit) -> Response:
    sight, view = await _game(visit)
    advice, decision, language = play.hint(sight), sight.decision, visit.language
    if advice is None or decision is None:
        return Response(status_code=204)
    label = Narrator(language, sight.names).move(view, decision, advice.move)
    reason = translations(language).gettext(advice.reason.value)
    return visit.html(macros("sheets", language).hint(advice.move.key, label, reason))


async def recording(visit: Visit) -> Response:
    found = await visit.hall.play.recording(visit.table_id, visit.request.path_params["name"])
    if found is None:
        raise HTTPException(404)
    headers = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
    return Response(found[0], headers=headers, media_type=found[1])


def _number(visit: Visit) -> int:
    number = whole_number(visit.request.path_params["number"])
    if number is None:
        raise HTTPException(404)
    return number


async def _game(visit: Visit) -> tuple[Sight, View]:
    sight = await visit.hall.look(visit.caller, visit.table_id)
    if sight.view is None:
        raise HTTPException(404)
    return sight, sight.view
