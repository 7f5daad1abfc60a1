"""Building a response within a budget, and in turns with other clients."""

import weakref
from collections.abc import Hashable
from functools import cache, partial
from time import perf_counter
from typing import Any, NamedTuple

from cachetools import FIFOCache
from graphql import (
    GraphQLObjectType,
    GraphQLResolveInfoHelpers,
    Undefined,
    get_nullable_type,
    is_leaf_type,
)
from graphql.pyutils import Path
from strawberry.schema.schema import StrawberryGraphQLCoreExecutionContext
from strawberry.schema.schema_converter import GraphQLCoreConverter

from api import bounds, throttle
from api.i18n import N_
from api.refusals import RefusalCode, Refused

_TURN_SECONDS = 0.003
# A response that grows past this is long work.
_LONG_FROM_BYTES = 128 * 1024
# Python's objects take up to this many times the bytes of the JSON that they become.
_GROWTH = 10
# Quotes, a colon, a comma and a short value.
_FIELD_BYTES = 8
_LARGEST_CACHED = 16_000


class Budget:
    """Lists multiply, so no limit on a query bounds its response. Each response has a budget."""

    def __init__(self) -> None:
        self.values = self.bytes = 0
        # Whether the response was cut short, by its size or by its client's share of memory.
        self.failed = False
        self.turn_ends = perf_counter() + _TURN_SECONDS

    def spend(self, values: int, size: int = 0) -> None:
        self.values += values
        self.bytes += size
        if self.values > bounds.RESPONSE_VALUES or self.bytes > bounds.RESPONSE_BYTES:
            self.failed = True
            message = N_("That asks for too much at once. Split it into parts.")
            raise Refused(RefusalCode.INVALID_INPUT, message)

    async def pause(self) -> None:
        # Slots bound the long responses. The others are counted while they wait half made.
        waiting = 0 if throttle.current_job().is_long else _GROWTH * self.bytes
        try:
            with throttle.holding(waiting):
                if self.bytes > _LONG_FROM_BYTES:
                    await throttle.begin_long_work()
                await throttle.take_turn()
        except Refused:
            self.failed = True
            raise
        self.turn_ends = perf_counter() + _TURN_SECONDS


class Cacheable:
    """For a node with only plain fields, all the way down, that follow from its `cache_key`."""

    cache_key: Hashable


class _Result(NamedTuple):
    data: Any
    # What it took of its first reader's budget, which its next readers spend too.
    values: int
    size: int


_results: FIFOCache[Hashable, _Result] = FIFOCache(4_000_000, getsizeof=lambda r: r.size + 200)


def _scalar(parent: GraphQLObjectType, name: str, source: object) -> Any:
    """A field that is a scalar and has no resolver. Undefined leaves the field to graphql-core.

    Through graphql-core, such fields make a pushed view take about a quarter longer.
    """
    if plain := _plain_fields(parent).get(name):
        attribute, kind, is_nullable = plain
        try:
            if (value := getattr(source, attribute)) is not None:
                return kind.coerce_output_value(value)
        except Exception:
            return Undefined  # graphql-core meets the error again, and reports it.
        return None if is_nullable else Undefined
    return Undefined


@cache
def _plain_fields(parent: GraphQLObjectType) -> dict[str, tuple[str, Any, bool]]:
    return {
        name: (declared.python_name, kind, kind is field.type)
        for name, field in parent.fields.items()
        if (declared := field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF))
        and declared.is_basic_field
        and is_leaf_type(kind := get_nullable_type(field.type))
    }


class Executor(StrawberryGraphQLCoreExecutionContext):
    """Completes fields and list items in order, so that it can count them and pause between them.

    The stock executor builds a response of any size without a pause, and one client's queries
    then kept a bystander waiting for 1.5 seconds in the median.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._subfields: dict[Hashable, Any] = {}
        # The stock helpers refer back to the executor, so that only the garbage collector could
        # free a request. Its pauses then took the p95 at 200 tables to over 100 ms.
        weak = weakref.proxy(self)
        self.async_helpers = GraphQLResolveInfoHelpers(
            gather=partial(Executor.gather_async_work, weak),
            track=partial(Executor.track_async_work, weak),
        )

    async def execute_fields(
        self, parent: Any, source: Any, path: Any, fields: Any, position: Any
    ) -> dict[str, Any]:
        budget, results = self.context_value.budget, {}
        budget.spend(len(fields), sum(map(len, fields)) + _FIELD_BYTES * len(fields))
        for name, details in fields.items():
            if perf_counter() > budget.turn_ends:
                await budget.pause()
            if (value := _scalar(parent, details[0].node.name.value, source)) is Undefined:
                here = Path(path, name, parent.name)
                value = self.execute_field(parent, source, details, here, position)
                if self.is_awaitable(value):
                    value = await value
            if type(value) is str:
                budget.spend(0, len(value) if value.isascii() else len(value.encode()))
            if value is not Undefined:
                results[name] = value
        return results

    async def complete_iterable_value(
        self, kind: Any, fields: Any, info: Any, path: Any, items: Any, position: Any
    ) -> list[Any]:
        results: list[Any] = []
        for index, item in enumerate(items):
            self.context_value.budget.spend(0, _FIELD_BYTES)
            here = path.add_key(index, None)
            if (known := self._known(item, fields)) is not None:
                results.append(known)
            elif self.complete_list_item_value(item, results, kind, fields, info, here, position):
                results[-1] = await results[-1]
        return results

    async def complete_object_value(
        self, kind: Any, fields: Any, info: Any, path: Any, node: Any, position: Any
    ) -> Any:
        """Without the cache, a pushed view takes 3.1 ms instead of 1.4, too much for 200 tables."""
        if (known := self._known(node, fields)) is not None:
            return known
        budget, key = info.context.budget, self._key_of(node, fields)
        values, size = budget.values, budget.bytes
        data = await super().complete_object_value(kind, fields, info, path, node, position)  # type: ignore[misc]
        if key and budget.bytes - size <= _LARGEST_CACHED and not self.collected_errors.errors:
            _results[key] = _Result(data, budget.values - values, budget.bytes - size)
        return data

    def _key_of(self, node: object, fields: Any) -> Hashable:
        if isinstance(node, Cacheable) and (document := self.context_value.document.key):
            return node.cache_key, document, *[field.node.loc.start for field in fields]
        return None

    def _known(self, node: object, fields: Any) -> Any:
        if (key := self._key_of(node, fields)) and (known := _results.get(key)):
            self.context_value.budget.spend(known.values, known.size)
            return known.data
        return None

    def collect_subfields(self, kind: Any, fields: Any) -> Any:
        """graphql-core's own memo misses at each update of a subscription, and grows by 4 KB."""
        key = kind, *(id(field.node) for field in fields)
        if key not in self._subfields:
            self._subfields[key] = super().collect_subfields(kind, fields)
        return self._subfields[key]
