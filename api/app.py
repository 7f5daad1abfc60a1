"""The web application: pages, GraphQL and the host's routes over one hall."""

from starlette.applications import Starlette

from api import bounds
from api.pages import routes as pages
from api.schema import routes as graphql
from api.tables.hall import Hall
from api.web import operations


def create_app(hall: Hall, worker: bool = True, network_url: str | None = None) -> Starlette:
    app = Starlette(
        routes=[*graphql.ROUTES, *pages.ROUTES, *operations.ROUTES],
        exception_handlers=pages.ERROR_PAGES,
        lifespan=lambda app: hall.running(worker),
        max_body_size=bounds.BODY_BYTES,
    )
    app.state.hall = hall
    app.state.network_url = network_url
    return app
