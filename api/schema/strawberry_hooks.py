"""Every use of Strawberry's internals, each with its reason.

Its socket handler is also subclassed, in `transport/websocket.py`, by its public methods alone.
"""

from operator import attrgetter
from typing import Any, Generic, TypeVar

import strawberry
from graphql import GraphQLEnumType, GraphQLError, GraphQLObjectType, GraphQLSchema
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext
from strawberry.schema.schema_converter import GraphQLCoreConverter
from strawberry.subscriptions.protocols.graphql_transport_ws import handlers

T = TypeVar("T")

# An executor class must derive from this one, which takes Strawberry's extra arguments.
Executor = StrawberryGraphQLCoreExecutionContext

_DECLARED = GraphQLCoreConverter.DEFINITION_BACKREF


class Schema(strawberry.Schema):
    @property
    def core(self) -> GraphQLSchema:
        """For validating a query once, apart from running it."""
        return self._schema

    def _get_middleware_manager(self, extensions: object) -> Any:
        """We have no middleware, and an empty manager would still be asked about every field."""
        return None

    def optimise_field_access(self) -> None:
        """Takes Strawberry's wrappers off plain fields, which are nearly all of a response."""
        for kind in self._schema.type_map.values():
            if isinstance(kind, GraphQLEnumType) and _DECLARED in kind.extensions:
                # Ours are strings of their own names, which it would search for one by one.
                kind.coerce_output_value = str  # type: ignore[method-assign,assignment]
            for field in kind.fields.values() if isinstance(kind, GraphQLObjectType) else ():
                declared = field.extensions.get(_DECLARED)
                if declared and declared.is_basic_field:
                    field.resolve = _reader(declared.python_name)


def _reader(name: str) -> Any:
    read = attrgetter(name)
    return lambda source, info: read(source)


class SocketHandler(handlers.BaseGraphQLTransportWSHandler[T, None], Generic[T]):
    @staticmethod
    def _get_pre_execution_close_reason(error: GraphQLError) -> None:
        """One bad query gets an error, and does not end the socket's other subscriptions."""
