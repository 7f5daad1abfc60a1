"""Building a response within a budget, and in turns with other clients."""

import weakref
from collections.abc import Callable, Hashable
from functools import cache, lru_cache, partial
from time import perf_counter
from typing import Any, NamedTuple

from cachetools import FIFOCache
from graphql import (
    GraphQLObjectType,
    GraphQLResolveInfoHelpers,
    Undefined,
    get_nullable_type,
    is_enum_type,
    is_leaf_type,
    is_list_type,
    is_non_null_type,
    is_object_type,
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


class _Plain(NamedTuple):
    """A field with no resolver, whose value is a scalar, an object or a list of objects."""

    attribute: str
    kind: Any
    is_nullable: bool
    is_list: bool
    # None unless it is a scalar.
    coerce: Callable[[Any], Any] | None

    def read(self, source: object) -> Any:
        """Undefined leaves the field to graphql-core, which meets the fault and reports it."""
        try:
            if (value := getattr(source, self.attribute)) is not None:
                return self.coerce(value) if self.coerce else value
        except Exception:
            return Undefined
        return None if self.is_nullable else Undefined


@cache
def _plain_fields(parent: GraphQLObjectType) -> dict[str, _Plain]:
    found = {}
    for name, field in parent.fields.items():
        declared = field.extensions.get(GraphQLCoreConverter.DEFINITION_BACKREF)
        kind: Any = get_nullable_type(field.type)
        is_nullable = kind is field.type
        if is_list := is_list_type(kind) and is_non_null_type(kind.of_type):
            kind = kind.of_type.of_type
        coerce = kind.coerce_output_value if is_leaf_type(kind) and not is_list else None
        if declared and declared.is_basic_field and (coerce or is_object_type(kind)):
            # Strawberry searches all of an enum's values for each.
            coerce = lru_cache(typed=True)(coerce) if coerce and is_enum_type(kind) else coerce
            found[name] = _Plain(declared.python_name, kind, is_nullable, is_list, coerce)
    return found


@lru_cache(maxsize=16)
def _subfields_in(document: int) -> dict[Hashable, Any]:
    """Operations with the same text share one, which takes a tenth off a small mutation."""
    return {}


def _places(fields: Any) -> tuple[int, ...]:
    """Where they stand in their document, which tells them from all others in it."""
    return tuple([field.node.loc.start for field in fields])


class Executor(StrawberryGraphQLCoreExecutionContext):
    """Completes fields and list items in order, so that it can count them and pause between them.

    The stock executor builds a response of any size without a pause, and one client's queries
    then kept a bystander waiting for 1.5 seconds in the median.
    """

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        document = self.context_value.document.key
        self._subfields = _subfields_in(document) if document else {}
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
        """Through graphql-core, plain fields make a pushed view take about a quarter longer."""
        budget, plain_fields, results = self.context_value.budget, _plain_fields(parent), {}
        budget.spend(len(fields), sum(map(len, fields)) + _FIELD_BYTES * len(fields))
        for name, details in fields.items():
            if perf_counter() > budget.turn_ends:
                await budget.pause()
            plain = plain_fields.get(field_name := details[0].node.name.value)
            value = plain.read(source) if plain else Undefined
            if value is Undefined:
                here = Path(path, name, parent.name)
                value = self.execute_field(parent, source, details, here, position)
                if self.is_awaitable(value):
                    value = await value
            elif plain and not plain.coerce and value is not None:
                here = Path(path, name, parent.name)
                try:
                    value = await self._complete_plain(plain, details, here, value, position)
                except Exception as error:
                    self.handle_field_error(error, parent.fields[field_name].type, details, here)
                    value = None
            if type(value) is str:
                budget.spend(0, len(value) if value.isascii() else len(value.encode()))
            if value is not Undefined:
                results[name] = value
        return results

    async def _complete_plain(
        self, plain: _Plain, fields: Any, path: Path, value: Any, position: Any
    ) -> Any:
        complete = partial(self.complete_object_value, plain.kind, fields, None)
        if not plain.is_list:
            return await complete(path, value, position)
        self.context_value.budget.spend(0, _FIELD_BYTES * len(value))
        return [await complete(Path(path, n, None), item, position) for n, item in enumerate(value)]

    async def complete_iterable_value(
        self, kind: Any, fields: Any, info: Any, path: Any, items: Any, position: Any
    ) -> list[Any]:
        results: list[Any] = []
        for index, item in enumerate(items):
            self.context_value.budget.spend(0, _FIELD_BYTES)
            here = path.add_key(index, None)
            if self.complete_list_item_value(item, results, kind, fields, info, here, position):
                results[-1] = await results[-1]
        return results

    async def complete_object_value(
        self, kind: Any, fields: Any, info: Any, path: Any, node: Any, position: Any
    ) -> Any:
        """Without the cache, a pushed view takes twice as long, which is too much at 200 tables."""
        budget, key = self.context_value.budget, None
        if isinstance(node, Cacheable) and (document := self.context_value.document.key):
            key = node.cache_key, document, _places(fields)
            if known := _results.get(key):
                budget.spend(known.values, known.size)
                return known.data
        values, size = budget.values, budget.bytes
        data = await self.collect_and_execute_subfields(kind, fields, path, node, position)  # type: ignore[misc]
        if key and budget.bytes - size <= _LARGEST_CACHED and not self.collected_errors.errors:
            _results[key] = _Result(data, budget.values - values, budget.bytes - size)
        return data

    def collect_subfields(self, kind: Any, fields: Any) -> Any:
        """graphql-core's own memo misses at each update of a subscription, and grows by 4 KB."""
        key = kind, _places(fields)
        if key not in self._subfields:
            self._subfields[key] = super().collect_subfields(kind, fields)
        return self._subfields[key]
