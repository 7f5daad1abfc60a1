"""The web application: pages, GraphQL and the host's routes over one set of services."""

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware

from api import routes as pages
from api.schema import SCHEMA
from api.services import Services
from api.throttle import ThrottleMiddleware
from api.web.graphql import http, websocket

# The router tries each route in turn, so those that a game asks for most come first.
_BUSIEST = ("/tables/{table_id}/updates", "/tables/{table_id}/move", "/graphql")


def create_app(
    services: Services, worker: bool = True, network_url: str | None = None
) -> Starlette:
    routes = [http.route(SCHEMA), websocket.route(SCHEMA), *pages.ROUTES]
    app = Starlette(
        routes=sorted(routes, key=lambda route: getattr(route, "path", "") not in _BUSIEST),
        middleware=[Middleware(ThrottleMiddleware, limited=services.settings.rate_limits)],
        exception_handlers={HTTPException: pages.error_page, Exception: pages.error_page},
        lifespan=lambda app: services.running(worker),
    )
    app.state.schema = SCHEMA
    app.state.services = services
    app.state.network_url = network_url
    return app
