from starlette.responses import Response
from starlette.routing import Route

from api.pages.visit import Visit
from api.tables.sight import Sight

ROUTES: list[Route] = []


async def lobby_page(visit: Visit, sight: Sight) -> Response:
    return visit.page("error.html", code=200, message=sight.id)
