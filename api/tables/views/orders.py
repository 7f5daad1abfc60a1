"""A seat's orders as that seat sees them. Nobody else is shown any."""

from functools import cached_property
from typing import NamedTuple

from api.tables.model import orders, words
from api.tables.model.table import Seat
from api.tables.model.words import ERASED_NOISE, Words
from engine.moves import END_PHASE, Decision, DecisionKind, Move
from engine.orders import Plan, plan
from engine.view import View


class OrderView(NamedTuple):
    move: Move
    noise: str | None
    possible: bool


class OrdersView:
    """Planning costs more than the rest of a page's update, so it is done only when asked for."""

    def __init__(self, view: View, round_: int, seat: Seat, running: bool, known: Words) -> None:
        stored = seat.orders
        self.any_given = bool(stored or seat.orders_given)
        self.key = orders.key_of(round_)
        self.running = running
        self.ends_turn = bool(stored and stored.ends_turn)
        self.stopped = stored.stopped if stored else None
        self._view = view
        self._attacks = stored.attacks if stored else ()
        self._known = known

    @cached_property
    def plan(self) -> Plan:
        ahead = plan(self._view, [order.move for order in self._attacks])
        assert ahead is not None
        return ahead

    @cached_property
    def decision(self) -> Decision:
        """The moves that can be added, as the attack would offer them in `plan.view`."""
        assert self._view.seat is not None
        return Decision(self.key, self._view.seat, DecisionKind.TURN, self.plan.moves)

    @cached_property
    def attacks(self) -> tuple[OrderView, ...]:
        return tuple(
            OrderView(
                order.move,
                order.noise and words.text_of(order.noise, self._known, ERASED_NOISE),
                self.plan.possible[place],
            )
            for place, order in enumerate(self._attacks)
        )

    @property
    def given(self) -> tuple[OrderView, ...]:
        return self.attacks + (OrderView(END_PHASE, None, True),) * self.ends_turn
