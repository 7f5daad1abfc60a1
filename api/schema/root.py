"""The schema, and what clients are told about errors."""

import logging
from typing import Any

import strawberry
from graphql import GraphQLError
from strawberry.exceptions import MissingQueryError
from strawberry.schema.exceptions import CannotGetOperationTypeError
from strawberry.types import ExecutionContext

from api import metrics
from api.refusals import Refused
from api.schema.execution.field_access import optimise_field_access
from api.schema.execution.query_cache import QueryCache
from api.schema.execution.result_cache import CachingExecutor
from api.schema.resolvers.mutations import Mutation
from api.schema.resolvers.queries import Query
from api.schema.resolvers.subscriptions import Subscription
from api.schema.types.events import EVENT_TYPES

log = logging.getLogger(__name__)

_CLIENT_ERRORS = (GraphQLError, CannotGetOperationTypeError, MissingQueryError)


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """Errors in the query stay as they are. The text of our own exceptions stays with us."""
        for error in errors:
            cause = error.original_error
            if isinstance(cause, Refused):
                metrics.REFUSALS.labels(cause.code).inc()
                language = execution_context.context.language if execution_context else "en"
                error.message, error.extensions = cause.text(language), {"code": cause.code.value}
            elif cause and not isinstance(cause, _CLIENT_ERRORS):
                log.error("a GraphQL operation failed", exc_info=cause)
                error.message, error.extensions = "Internal error.", {"code": "INTERNAL"}

    def _get_middleware_manager(self, extensions: object) -> Any:
        """We have no middleware, and an empty manager would still be asked about every field."""
        return None


SCHEMA = _Schema(
    Query,
    Mutation,
    Subscription,
    types=EVENT_TYPES.values(),
    extensions=[QueryCache],
    execution_context_class=CachingExecutor,
)
optimise_field_access(SCHEMA._schema)
