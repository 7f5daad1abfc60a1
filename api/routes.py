"""The routes of all the features, and the pages for errors."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from api.features import installed
from api.i18n import N_, translations
from api.web import assets
from api.web.page_request import PageRequest
from api.web.routing import PageRoute

_MESSAGES = {
    404: N_("There is nothing at this address."),
    413: N_("That was more than this site accepts at once."),
    500: N_("Something went wrong on our side. No move has been lost."),
}


async def error_page(raw: Request, error: Exception) -> Response:
    request = PageRequest(raw)
    status = error.status_code if isinstance(error, HTTPException) else 500
    route = raw.scope.get("route")
    if status == 405 and raw.method == "GET" and isinstance(route, PageRoute):
        # A form's address, from a browser's history or a copied link.
        return request.redirect(route.page_for(raw))
    message = _MESSAGES.get(status, N_("That request could not be understood."))
    response = request.error_response(status, translations(request.language).gettext(message))
    if isinstance(error, HTTPException):
        response.headers.update(error.headers or {})
    return response


ROUTES = [
    *(route for feature in installed() for route in feature.routes),
    Route("/static/{hash}/{name:path}", assets.serve),
]
