"""Declaring GraphQL types as plain classes, whose fields are worked out only if they are asked for.

A field is one of four things, and a docstring is its description:

- `field(...)` reads the attribute of the same name from the object that the type stands for;
- `given(...)` is set by the class's constructor;
- a public property works its value out;
- a `resolver` takes arguments, waits for Redis or depends on the request. It costs the most.
"""

from collections.abc import Callable
from functools import cached_property
from inspect import getdoc
from operator import attrgetter
from typing import Any, Generic, NamedTuple, TypeVar

import strawberry

T = TypeVar("T", bound=type)
S = TypeVar("S")
_Wrap = Callable[[Any], object] | None
# What reading a list from Redis costs, counted in the values that could be sent in that time.
LIST_COST = 10_000


class Node(Generic[S]):
    """A type that stands for a view or a piece of the game."""

    def __init__(self, source: S) -> None:
        self.source = source


class Localised(Node[S]):
    """A node whose words are in the caller's language."""

    def __init__(self, source: S, language: str) -> None:
        self.source = source
        self.language = language


class _Declared(NamedTuple):
    description: str
    # From the field's name, its getter. None if the constructor sets it.
    getter: Callable[[str], Callable[[Any], object]] | None = None


def field(
    description: str,
    attribute: str = "",
    wrap: _Wrap = None,
    each: _Wrap = None,
    localise: Callable[[Any, str], object] | None = None,
    via: Callable[[Any, Any], object] | None = None,
) -> Any:
    """`wrap` converts the value unless it is None, and `each` converts the items of a list.

    Two more are as `wrap`: `localise` gets the value and the language of a `Localised` node, and
    `via` is a method of the node.
    """

    def getter(name: str) -> Callable[[Any], object]:
        read = attrgetter(f"source.{attribute or name}")
        if each:
            return lambda node: list(map(each, read(node)))
        if wrap:
            return lambda node: None if (value := read(node)) is None else wrap(value)
        if localise:
            return lambda node: None if (v := read(node)) is None else localise(v, node.language)
        if via:
            return lambda node: None if (value := read(node)) is None else via(node, value)
        return read

    return _Declared(description, getter)


def given(description: str) -> Any:
    return _Declared(description)


def required(description: str) -> Any:
    """This and the next two are for a payload, which is a dataclass."""
    return strawberry.field(description=description)


def nullable(description: str) -> Any:
    return strawberry.field(description=description, default=None)


def listed(description: str) -> Any:
    return strawberry.field(description=description, default_factory=list)


def described(thing: object) -> str:
    return " ".join((getdoc(thing) or "").split())


def node(cls: T) -> T:
    return _declare(cls, strawberry.type)


def interface(cls: T) -> T:
    return _declare(cls, strawberry.interface)


def resolver(method: Callable[..., Any]) -> Any:
    return strawberry.field(resolver=method, description=described(method))


def about(description: str, name: str | None = None) -> Any:
    """Describes an argument, inside `Annotated`."""
    return strawberry.argument(description=description, name=name)


def _declare(cls: T, declare: Callable[..., object]) -> T:
    kept: dict[str, object] = {"__init__": cls.__init__}  # type: ignore[misc]
    annotated, cls.__annotations__ = cls.__annotations__, {}
    for name, member in list(vars(cls).items()):
        if isinstance(member, _Declared):
            kind, description = annotated[name], member.description
            if member.getter:
                kept[name] = property(member.getter(name))
        elif isinstance(member, property | cached_property) and not name.startswith("_"):
            getter = member.fget if isinstance(member, property) else member.func
            kind, description = getter.__annotations__["return"], described(getter)
            kept[name] = member
        else:
            continue
        cls.__annotations__[name] = kind
        setattr(cls, name, strawberry.field(description=description))
    declare(cls, description=described(cls))
    for name, member in kept.items():
        setattr(cls, name, member)
    return cls
