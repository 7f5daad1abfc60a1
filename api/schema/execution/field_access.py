"""What happens for each value of a response: it is counted, and read as cheaply as can be."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from graphql import GraphQLEnumType, GraphQLObjectType, GraphQLResolveInfo, GraphQLSchema
from strawberry.schema.schema_converter import GraphQLCoreConverter

from api.schema.execution.context import Context, too_much

_DECLARED = GraphQLCoreConverter.DEFINITION_BACKREF


def optimise_field_access(schema: GraphQLSchema) -> None:
    for kind in schema.type_map.values():
        if isinstance(kind, GraphQLEnumType) and _DECLARED in kind.extensions:
            # Ours are strings of their own names, which Strawberry would search for one by one.
            kind.coerce_output_value = str  # type: ignore[method-assign,assignment]
        for field in kind.fields.values() if isinstance(kind, GraphQLObjectType) else ():
            declared = field.extensions.get(_DECLARED)
            if declared and declared.is_basic_field:
                field.resolve = _counted(attrgetter(declared.python_name))


def _counted(read: Callable[[Any], Any]) -> Callable[[Any, GraphQLResolveInfo[Context]], Any]:
    """Lists multiply, so no limit on a query bounds its response. Each value spends a budget."""

    def resolve(source: Any, info: GraphQLResolveInfo[Context]) -> Any:
        # Context.spend, written out to save a call.
        context = info.context
        context.budget -= 1
        if context.budget < 0:
            raise too_much()
        return read(source)

    return resolve
