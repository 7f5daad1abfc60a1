"""Results that many readers have in common are worked out once.

A fleet is public and seldom changes, yet it is most of every view that is pushed. graphql-core
executes everything as usual; this only remembers what it made of such a node.
"""

from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext

from api.schema.execution.query_cache import LONGEST_CACHED

_MOST_VALUES = 500
# Each result with the values that it holds, which its next readers spend too.
_results: LRUCache[Hashable, tuple[Any, int]] = LRUCache(4_000)


class Cacheable:
    """For a node with only plain fields, all the way down, that follow from its `cache_key`."""

    cache_key: Hashable


class CachingExecutor(StrawberryGraphQLCoreExecutionContext):
    def complete_object_value(
        self, return_type: Any, fields: Any, info: Any, path: Any, result: Any, position: Any
    ) -> Any:
        arguments = return_type, fields, info, path, result, position
        if not isinstance(result, Cacheable) or (selection := _selection(fields)) is None:
            return super().complete_object_value(*arguments)
        key, context = (result.cache_key, selection), info.context
        if known := _results.get(key):
            context.spend(known[1])
            return known[0]
        before = context.budget
        completed = super().complete_object_value(*arguments)
        if context.budget >= max(0, before - _MOST_VALUES):
            _results[key] = completed, before - context.budget
        return completed


def _selection(fields: Any) -> Hashable | None:
    """Names what is asked of a node. None if a directive could make that hang on variables."""
    query = fields[0].node.loc.source.body
    if len(query) > LONGEST_CACHED or "@" in query:
        return None
    return query, *(field.node.loc.start for field in fields)
