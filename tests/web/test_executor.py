"""Our executor takes shortcuts, and must answer as graphql-core's own does."""

import enum
from types import SimpleNamespace

import pytest
import strawberry

from api.web.graphql.declare import field, node, resolver
from api.web.graphql.executor import Budget, Executor


@strawberry.enum
class Colour(enum.Enum):
    RED = "red"


@node
class Thing:
    count: int = field("")
    colour: Colour | None = field("")

    def __init__(self, source):
        self.source = source

    @property
    def share(self) -> float | None:
        return 1 / self.source.count

    @property
    def half(self) -> "Thing | None":
        count = self.source.count
        return None if count is None else Thing(SimpleNamespace(count=count // 2, colour=None))

    @property
    def same(self) -> "Thing":
        return self if self.source.count else None

    @property
    def parts(self) -> "list[Thing] | None":
        return [Thing(SimpleNamespace(count=count)) for count in (1, self.source.count)]


@node
class Query:
    @resolver
    def things(self) -> list[Thing | None]:
        values = [(2, Colour.RED), (0, None), (None, None), (2**40, None), (1, "green")]
        return [Thing(SimpleNamespace(count=count, colour=colour)) for count, colour in values]


@pytest.mark.parametrize(
    "fields",
    [
        "count",
        "colour",
        "share",
        "__typename n: count count colour",
        "half { count half { share } }",
        "share same { same { count } }",
        "parts { count share }",
        "share half { parts { same { count } } }",
    ],
)
async def test_values_nulls_and_errors_are_those_of_the_stock_executor(fields):
    replies = []
    for executor in (None, Executor):
        schema = strawberry.Schema(Query, execution_context_class=executor)
        context = SimpleNamespace(budget=Budget(), document=SimpleNamespace(key=None))
        result = await schema.execute(f"{{ things {{ {fields} }} }}", context_value=context)
        replies.append((result.data, [error.formatted for error in result.errors]))
    stock, ours = replies
    assert ours == stock and stock[0]["things"][0]
