"""The schema, and what clients are told about errors."""

import logging
from collections.abc import Callable
from operator import attrgetter
from typing import Any

import strawberry
from graphql import GraphQLError, GraphQLObjectType, GraphQLResolveInfo
from strawberry.schema.exceptions import CannotGetOperationTypeError
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.types import ExecutionContext

from api import metrics
from api.refusals import Refused
from api.schema.context import Context, too_much
from api.schema.documents import Prepared
from api.schema.events import EVENT_TYPES
from api.schema.mutations import Mutation
from api.schema.queries import Query
from api.schema.subscriptions import Subscription

log = logging.getLogger(__name__)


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
            elif cause and not isinstance(cause, GraphQLError | CannotGetOperationTypeError):
                log.error("a GraphQL operation failed", exc_info=cause)
                error.message, error.extensions = "Internal error.", {"code": "INTERNAL"}


def _counted(read: Callable[[Any], Any]) -> Callable[[Any, GraphQLResolveInfo[Context]], Any]:
    def resolve(source: Any, info: GraphQLResolveInfo[Context]) -> Any:
        # Context.spend, written out because this runs for every value.
        context = info.context
        context.budget -= 1
        if context.budget < 0:
            raise too_much()
        return read(source)

    return resolve


def _count_plain_fields(schema: strawberry.Schema) -> None:
    """Lists multiply, so no limit on a query bounds its response. Each value spends a budget."""
    for kind in schema._schema.type_map.values():
        for field in kind.fields.values() if isinstance(kind, GraphQLObjectType) else ():
            declared = field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF)
            if declared and declared.is_basic_field:
                field.resolve = _counted(attrgetter(declared.python_name))


SCHEMA = _Schema(Query, Mutation, Subscription, types=EVENT_TYPES.values(), extensions=[Prepared])
_count_plain_fields(SCHEMA)
