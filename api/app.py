"""The web application: pages, GraphQL and the host's routes over one set of services."""

from starlette.applications import Starlette
from starlette.middleware import Middleware

from api import bounds
from api.pages import routes as pages
from api.schema.transport import routes as graphql
from api.services import Services
from api.web import monitoring
from api.web.admission import Admission


def create_app(
    services: Services, worker: bool = True, network_url: str | None = None
) -> Starlette:
    app = Starlette(
        routes=[*graphql.ROUTES, *pages.ROUTES, *monitoring.ROUTES],
        middleware=[Middleware(Admission, limited=services.settings.rate_limits)],
        exception_handlers=pages.ERROR_PAGES,
        lifespan=lambda app: services.running(worker),
        max_body_size=bounds.BODY_BYTES,
    )
    app.state.services = services
    app.state.network_url = network_url
    return app
