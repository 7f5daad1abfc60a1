"""A scenario is a practice table whose opponent follows a script: a lesson or a puzzle."""

from enum import auto

from msgspec import Struct

from engine.terms import Term


class ScenarioKind(Term):
    LESSON = auto()
    PUZZLE = auto()


class Scenario(Struct, omit_defaults=True):
    kind: ScenarioKind
    # Tells the kind's script which one this is.
    name: str
    # Its player has left it, or has begun another of its kind. The table soon expires.
    closed: bool = False
    # The table at which the player of a lesson has a seat waiting.
    lobby: str | None = None
