"""The schema, and what clients are told about errors."""

import logging
from collections.abc import Iterable, Sequence

import strawberry
from graphql import GraphQLError
from strawberry.schema.config import StrawberryConfig
from strawberry.types import ExecutionContext, get_object_definition

from api.features import installed
from api.refusals import Refused
from api.tables.graphql import retries
from api.tables.graphql.events import EVENT_TYPES
from api.tables.graphql.table import Table
from api.web.graphql.context import Info
from api.web.graphql.declare import node
from api.web.graphql.documents import UsePreparedDocument
from api.web.graphql.executor import Executor

log = logging.getLogger(__name__)


class _Schema(strawberry.Schema):
    def process_errors(
        self, errors: list[GraphQLError], execution_context: ExecutionContext | None = None
    ) -> None:
        """Errors in the query stay as they are. The text of our own exceptions stays with us."""
        for error in errors:
            cause = error.original_error
            if isinstance(cause, Refused) and execution_context:
                told = execution_context.context.error_of(cause)
                error.message, error.extensions = told.message, told.extensions
                # They hold the half-made response, which would stay until the next collection.
                error.__traceback__ = cause.__traceback__ = None
            elif cause and not isinstance(cause, GraphQLError):
                log.error("a GraphQL operation failed", exc_info=cause)
                error.message, error.extensions = "Internal error.", {"code": "INTERNAL"}


def _root(name: str, description: str, parts: Iterable[Sequence[type]]) -> type:
    """One type with the fields of all these classes. Of two fields with a name, the later wins."""
    bases = reversed([each for part in parts for each in part])
    return node(type(name, tuple(bases), {"__doc__": description}))


_READING = "Reading. A failure is an error whose `extensions.code` is a `RefusalCode`."
_CHANGING = "Changing things. All but `createGuest` and `redeemTransfer` need a token."
_FOLLOWING = (
    """Over graphql-transport-ws, with {"token": "<token>"} as the connection's parameters."""
)
for _feature in installed():
    get_object_definition(Table, strict=True).fields.extend(_feature.table_fields)
    for _kind, _type in _feature.group_types.items():
        for _other in installed():
            get_object_definition(_type, strict=True).fields.extend(_other.group_fields(_kind))
_MUTATION = _root("Mutation", _CHANGING, (feature.mutations for feature in installed()))
for _field in get_object_definition(_MUTATION, strict=True).fields:
    _field.extensions = [retries.Idempotent()]

SCHEMA = _Schema(
    _root("Query", _READING, (feature.queries for feature in installed())),
    _MUTATION,
    _root("Subscription", _FOLLOWING, (feature.subscriptions for feature in installed())),
    types=EVENT_TYPES.values(),
    extensions=[UsePreparedDocument],
    config=StrawberryConfig(info_class=Info),
    execution_context_class=Executor,
)
