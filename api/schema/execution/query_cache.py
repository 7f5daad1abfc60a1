"""Parsing, bounding and validating a query, once for each distinct text."""

from collections.abc import Iterator
from functools import lru_cache

from graphql import (
    DocumentNode,
    GraphQLError,
    GraphQLSchema,
    GraphQLSyntaxError,
    NoUnusedFragmentsRule,
    UniqueFragmentNamesRule,
    parse,
    validate,
)
from strawberry.extensions import SchemaExtension

from api import bounds
from api.schema.execution.query_limits import SizeCheck, check_numbers, over_limit

# Longer queries are rare, and would make the cache large.
LONGEST_CACHED = 16_000


class QueryCache(SchemaExtension):
    """Stands in for Strawberry's caches and limiters, which hash or walk each request's tree."""

    def on_parse(self) -> Iterator[None]:
        execution = self.execution_context
        query = execution.query or ""
        prepare = _cached if len(query) <= LONGEST_CACHED else _prepare
        try:
            execution.graphql_document, errors = prepare(execution.schema._schema, query)
            execution.pre_execution_errors = list(errors)
        except GraphQLSyntaxError:
            # Strawberry reports a syntax error properly only if it meets it by itself.
            execution.parse_options["max_tokens"] = bounds.QUERY_TOKENS
        yield


def _prepare(schema: GraphQLSchema, query: str) -> tuple[DocumentNode, list[GraphQLError]]:
    document = parse(query, max_tokens=bounds.QUERY_TOKENS)
    try:
        # Validation takes quadratic time, so the size is bounded first. The walk that does it
        # sees only the fragments that are used.
        if errors := validate(schema, document, [NoUnusedFragmentsRule, UniqueFragmentNamesRule]):
            return document, errors
        SizeCheck(document).check()
        check_numbers(document)
        return document, validate(schema, document)
    except GraphQLError as error:
        return document, [error]
    except RecursionError:
        return document, [over_limit("levels of nesting", bounds.QUERY_DEPTH)]


_cached = lru_cache(maxsize=256)(_prepare)
