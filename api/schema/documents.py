"""Parsing, bounding and validating a query, once for each distinct text."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from graphql import (
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    GraphQLSchema,
    GraphQLSyntaxError,
    InlineFragmentNode,
    NoUnusedFragmentsRule,
    OperationDefinitionNode,
    SelectionSetNode,
    TokenKind,
    UniqueFragmentNamesRule,
    parse,
    validate,
)
from strawberry.extensions import SchemaExtension

from api import bounds
from api.refusals import RefusalCode

# Longer queries are rare, and would make the cache large.
LONGEST_CACHED = 16_000
# The standard introspection query is deeper than any useful query of the game.
_INTROSPECTION_DEPTH = 24
_LONGEST_NUMBER = 100


class Prepared(SchemaExtension):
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
        _Measure(document).check()
        _check_numbers(document)
        return document, validate(schema, document)
    except GraphQLError as error:
        return document, [error]
    except RecursionError:
        return document, [_over("levels of nesting", bounds.QUERY_DEPTH)]


_cached = lru_cache(maxsize=256)(_prepare)


def _over(what: str, limit: int) -> GraphQLError:
    return GraphQLError(
        f"The query has too many {what}: the limit is {limit}.",
        extensions={"code": RefusalCode.INVALID_INPUT.value},
    )


class _Measure:
    """Walks a document with its fragments expanded, and stops at the first limit passed."""

    def __init__(self, document: DocumentNode) -> None:
        self._definitions = document.definitions
        self._fragments = {
            each.name.value: each
            for each in document.definitions
            if isinstance(each, FragmentDefinitionNode)
        }
        self._selections = self._aliases = 0
        self._introspecting = False
        self._repeats: Counter[tuple[str, ...]] = Counter()

    def check(self) -> None:
        for definition in self._definitions:
            if isinstance(definition, OperationDefinitionNode):
                self._walk(definition.selection_set, (), ())

    def _walk(
        self, selections: SelectionSetNode, path: tuple[str, ...], spreads: tuple[str, ...]
    ) -> None:
        for selection in selections.selections:
            self._selections += 1
            if self._selections > bounds.QUERY_FIELDS:
                raise _over("fields", bounds.QUERY_FIELDS)
            if isinstance(selection, FieldNode):
                here = (*path, (selection.alias or selection.name).value)
                self._count(selection, here)
                if selection.selection_set:
                    self._walk(selection.selection_set, here, spreads)
            elif isinstance(selection, InlineFragmentNode):
                self._walk(selection.selection_set, path, spreads)
            elif isinstance(selection, FragmentSpreadNode):
                # Unknown fragments and cycles are for validation to report.
                name = selection.name.value
                if name in self._fragments and name not in spreads:
                    self._walk(self._fragments[name].selection_set, path, (*spreads, name))

    def _count(self, field: FieldNode, path: tuple[str, ...]) -> None:
        name = field.name.value
        if len(path) == 1:
            self._introspecting = name in ("__schema", "__type")
        if field.alias:
            # Introspection spends no budget, and each copy of one of its lists is large.
            multiplies = self._introspecting and field.selection_set and name != "__type"
            self._aliases += bounds.QUERY_ALIASES if multiplies else 1
        self._repeats[path] += 1
        deepest = _INTROSPECTION_DEPTH if self._introspecting else bounds.QUERY_DEPTH
        if len(path) > deepest:
            raise _over("levels of nesting", deepest)
        if self._aliases > bounds.QUERY_ALIASES:
            raise _over("aliases", bounds.QUERY_ALIASES)
        if self._repeats[path] > bounds.QUERY_REPEATS:
            raise _over("repeats of one field", bounds.QUERY_REPEATS)


def _check_numbers(document: DocumentNode) -> None:
    """Python refuses to read thousands of digits, with an error that is not GraphQL's."""
    token = document.loc.start_token if document.loc else None
    while token:
        if token.kind is TokenKind.INT and len(token.value or "") > _LONGEST_NUMBER:
            raise _over("digits in a number", _LONGEST_NUMBER)
        token = token.next
