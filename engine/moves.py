"""A move is complete: it names its card, its ship and its target."""

from enum import auto

from msgspec import Struct

from engine.terms import Term, Zone


class MoveKind(Term):
    PLACE_SHIP = auto()
    DISCARD = auto()
    DRAW = auto()
    BUILD = auto()
    MANEUVER = auto()
    FIRE = auto()
    LAUNCH = auto()
    PLAY_CARD = auto()
    SWEEP = auto()
    USE_ABILITY = auto()
    TAKE_CARD = auto()
    RESPOND = auto()
    PASS = auto()
    END_PHASE = auto()


class DecisionKind(Term):
    DEPLOY = auto()
    TURN = auto()
    PLACE = auto()
    TAKE = auto()
    FOLLOW_UP = auto()
    RESPOND = auto()


class Move(Struct, frozen=True, gc=False, repr_omit_defaults=True):
    kind: MoveKind
    # The card that is played, discarded or taken.
    card: int | None = None
    # The ship that fires, rams, sweeps, moves, is placed or is repaired.
    ship: int | None = None
    target: int | None = None
    # The fleet that the move is aimed at.
    seat: int | None = None
    zone: Zone | None = None
    # The cards paid, or the Blast or hazard that is removed or moved.
    cards: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        """Names the move by its content, so the name does not hang on the order of a list."""
        key = self.kind.lower()
        if self.card is not None:
            key += f"-c{self.card}"
        if self.ship is not None:
            key += f"-s{self.ship}"
        if self.target is not None:
            key += f"-t{self.target}"
        elif self.seat is not None:
            key += f"-f{self.seat}"
        if self.zone is not None:
            key += f"-{self.zone.lower()}"
        for card in self.cards:
            key += f"-p{card}"
        return key


class Decision(Struct, frozen=True, gc=False):
    """What one seat must choose now. Its key is never used again in the same game."""

    key: str
    seat: int
    kind: DecisionKind
    moves: tuple[Move, ...]


class IllegalMove(ValueError):
    """The move is not among those that the seat is offered. Nothing has changed."""


PASS = Move(MoveKind.PASS)
END_PHASE = Move(MoveKind.END_PHASE)
DRAW = Move(MoveKind.DRAW)
