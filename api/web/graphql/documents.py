"""Parsing, bounding and validating a query, once for each distinct text.

Strawberry's ParserCache and ValidationCache do this on the event loop. Done there, ever new
queries from one client kept a bystander waiting for 2.8 seconds in the median.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import strawberry
from cachetools import LRUCache
from graphql import DocumentNode, GraphQLError, parse, validate
from graphql.validation.validate import ValidationAbortedError
from strawberry.extensions import MaxAliasesLimiter, QueryDepthLimiter, SchemaExtension

from api import bounds, throttle
from api.web.graphql.operations import InvalidQuery, invalid_input

_BYTES_PER_TOKEN = 500
_MOST_ERRORS = 20
_LIMITS = [
    # It counts the levels below the first.
    *QueryDepthLimiter(bounds.QUERY_DEPTH - 1).validation_rules,
    *MaxAliasesLimiter(bounds.QUERY_ALIASES).validation_rules,
]


class Document(NamedTuple):
    node: DocumentNode
    # An estimate of the memory that it takes, in bytes.
    size: int
    # Names it in the cache of results. None if a directive could make them depend on variables.
    key: int | None


_documents: LRUCache[str, Document] = LRUCache(30 * 2**20, getsizeof=lambda known: known.size)


async def prepare(schema: strawberry.Schema, text: str) -> Document:
    if (document := _documents.get(text)) is None:
        document = _documents[text] = await throttle.in_thread(lambda: _checked(schema, text))
    return document


@lru_cache(maxsize=4)  # Many clients may be waiting for a thread with the same new query.
def _checked(schema: strawberry.Schema, text: str) -> Document:
    # The public way to these types is to print and parse them, which stalls a process for 0.6 s.
    types = schema._schema
    try:
        node = parse(text, max_tokens=bounds.QUERY_TOKENS)
        if errors := validate(types, node, _LIMITS):
            raise InvalidQuery(invalid_input(errors[0].message))
        errors = validate(types, node, max_errors=_MOST_ERRORS)
    except GraphQLError as error:
        errors = [error]
    except RecursionError:
        errors = [invalid_input("The query is nested too deeply.")]
    if errors and isinstance(errors[0], ValidationAbortedError):
        errors = [invalid_input("The query is too complex to check.")]
    if errors:
        raise InvalidQuery(*errors)
    size = _BYTES_PER_TOKEN * node.token_count + 4 * len(text)
    return Document(node, size, None if "@" in text else hash(text))


class UsePreparedDocument(SchemaExtension):
    """Hands Strawberry the context's document, so that it neither parses nor validates."""

    def on_parse(self) -> Iterator[None]:
        execution = self.execution_context
        execution.graphql_document = execution.context.document.node
        execution.pre_execution_errors = []
        yield
