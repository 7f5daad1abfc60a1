"""A table's options, going out and coming in. The fields follow from their declarations."""

from collections.abc import Callable
from typing import Any, TypeVar

import strawberry
from msgspec.structs import asdict

from api.tables.graphql.enums import declare_enum
from api.tables.model.options import OPTIONS, Duration, Options, Tempo
from api.tables.narration.names import explain
from engine.options import RULE_OPTIONS, Option
from engine.presets import Preset, preset_of

T = TypeVar("T", bound=type)

declare_enum(Tempo, "How long players may take: it sets both clocks.", explain)


def _with_fields(fields: dict[str, tuple[Any, str]], **settings: Any) -> Callable[[T], T]:
    """Gives a class these fields, each of which is a type and a description."""

    def add(cls: T) -> T:
        for name, (annotation, description) in fields.items():
            cls.__annotations__[name] = annotation
            setattr(cls, name, strawberry.field(description=description, **settings))
        return cls

    return add


def _as_output(option: Option) -> tuple[Any, str]:
    # A clock that is left at its default reads as that number of seconds.
    is_clock = isinstance(option, Duration) and option.usual
    return int if is_clock else option.type, option.as_output or option.about


def _as_input(option: Option) -> tuple[Any, str]:
    return option.type | None, option.as_input or f"{option.default} by default."


@strawberry.type(description="How a table plays.")
@_with_fields(
    {name: _as_output(option) for name, option in RULE_OPTIONS.items()}
    | {"preset": (Preset | None, "The format that these options amount to; null for a mixture.")}
    | {"tempo": (Tempo | None, "The tempo that the clocks amount to; null for other times.")}
    | {name: _as_output(option) for name, option in OPTIONS.items() if name not in RULE_OPTIONS}
)
class TableOptions:
    def __init__(self, options: Options) -> None:
        vars(self).update(
            asdict(options),
            preset=preset_of(options),
            tempo=options.tempo,
            phase_seconds=options.phase_limit(),
            response_seconds=options.response_limit(),
        )


@strawberry.input(description="Whatever is left out takes its default, or stays as it is.")
@_with_fields(
    {"preset": (Preset | None, "Sets several options. Those given beside it override it.")}
    | {"tempo": (Tempo | None, "Sets both clocks. One that is given beside it overrides it.")}
    | {name: _as_input(option) for name, option in OPTIONS.items()},
    default=strawberry.UNSET,
)
class TableOptionsInput:
    pass


def changes_in(given: TableOptionsInput | None) -> dict[str, object]:
    """A null changes nothing, unless it is one of the option's choices."""
    return {
        name: value
        for name, value in (vars(given) if given else {}).items()
        if value is not strawberry.UNSET
        and (value is not None or (name in OPTIONS and None in OPTIONS[name].choices))
    }
