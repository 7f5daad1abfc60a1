"""One-tap reactions. A seat keeps only its latest, so they never grow the log."""

from enum import auto

from msgspec import Struct

from engine.terms import Term


class ReactionKind(Term):
    CHEER = auto()
    LAUGH = auto()
    GASP = auto()
    CRY = auto()
    RAGE = auto()


class Reaction(Struct, frozen=True):
    kind: ReactionKind
    # Counts the seat's reactions, which tells a new one from the same one seen again.
    number: int
    # The length of the log when it was made.
    position: int
