"""A seat's orders as they are stored. orders.py gives and plays them."""

from enum import auto

from msgspec import Struct

from engine.moves import Move
from engine.terms import Term


class OrdersStop(Term):
    IMPOSSIBLE = auto()
    CHOICE = auto()


class Order(Struct, frozen=True, omit_defaults=True):
    move: Move
    # A reference to its text, and the name of its recording.
    noise: str | None = None
    recording: str | None = None


class OrderList(Struct, omit_defaults=True):
    """It lasts until the attack of that round is over, and while that player holds the seat."""

    player: str
    round: int
    # Those that are still to be played.
    attacks: tuple[Order, ...] = ()
    ends_turn: bool = False
    stopped: OrdersStop | None = None
