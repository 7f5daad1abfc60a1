"""What lies on the table. The rules' `State` and the replay both build on it.

It knows no rules. Its methods do what an event says has happened, so stored games rely on them.
"""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct

from engine.cards import PRINTED_DECKS, Decks
from engine.fleet import Fleet
from engine.options import Rules
from engine.outcome import Outcome
from engine.pieces import Frame, Opening, Ship
from engine.terms import Phase
from engine.view import View

F = TypeVar("F", bound=Frame)


class Board(Struct, omit_defaults=True):
    rules: Rules
    decks: Decks = PRINTED_DECKS
    fleets: list[Fleet] = []
    action_discards: list[int] = []
    ship_discards: list[int] = []
    phase: Phase = Phase.SETUP
    round: int = 0
    # A preparation that everyone makes at once counts as a turn.
    turn: int = 0
    first_seat: int = 0
    active_seat: int = 0
    # The seats that are out, in the order in which they went.
    exits: tuple[int, ...] = ()
    winner: int | None = None
    outcome: Outcome | None = None
    frames: list[Frame] = []
    opening: Opening | None = None
    # These two are for games in which everyone prepares at once: the order of this round's
    # attacks, and whether the attacker has made a move.
    order: tuple[int, ...] = ()
    attack_begun: bool = False

    def fleet_at(self, seat: int | None) -> Fleet:
        """The fleet that a move, a card or an event names."""
        if seat is None or not 0 <= seat < len(self.fleets):
            raise LookupError(f"there is no seat {seat}")
        return self.fleets[seat]

    def top(self, kind: type[F]) -> F:
        frame = self.frames[-1]
        if not isinstance(frame, kind):
            raise LookupError(f"{frame} is in progress")
        return frame

    def put_away(self, seat: int, card: int, flies_home: bool) -> None:
        (self.fleet_at(seat).squadrons_out if flies_home else self.action_discards).append(card)

    def discard_hazard(self, fleet: Fleet, card: int) -> None:
        del fleet.hazards[[hazard.card for hazard in fleet.hazards].index(card)]
        self.action_discards.append(card)

    def scrap(self, fleet: Fleet, ship: Ship) -> None:
        fleet.ships.remove(ship)
        self.action_discards += [hit.card for hit in ship.hits]
        self.ship_discards.append(ship.id)

    def wreck(self, fleet: Fleet, held: Sequence[int] = ()) -> None:
        """Discard all that a fleet has on the table, and the `held` cards."""
        for ship in list(fleet.ships):
            self.scrap(fleet, ship)
        self.ship_discards += fleet.drawn
        self.action_discards += [hit.card for hit in fleet.command_ship.hits]
        self.action_discards += [*held, *(hazard.card for hazard in fleet.hazards)]
        fleet.command_ship = Ship(fleet.command_ship.id, fleet.command_ship.hull)
        fleet.drawn, fleet.hazards, fleet.wrecked = [], [], True

    def eliminate(self, fleet: Fleet) -> None:
        self.wreck(fleet, fleet.hand + fleet.squadrons_out)
        fleet.hand, fleet.squadrons_out = [], []
        fleet.eliminated, fleet.wrecked = True, False
        # What it has chosen or prepared in secret never happens.
        fleet.end_choice()
        fleet.preparation = None
        self.exits += (fleet.seat,)

    def end_choice(self, takers: Sequence[int] = ()) -> None:
        for fleet in self.fleets:
            fleet.end_choice(fleet.seat in takers)

    def rest(self) -> None:
        self.attack_begun = False
        for fleet in self.fleets:
            fleet.rest()

    def view(
        self, seat: int | None, preparing: tuple[int, ...], cards: int, ships: int, hidden: bool
    ) -> View:
        """`cards` and `ships` are left to draw. `hidden` turns the others' ships face down."""
        waits = not self.turn or self.winner is not None or (preparing and seat not in preparing)
        own = None if seat is None else self.fleets[seat]
        fleets = [fleet.view(hidden and fleet is not own) for fleet in self.fleets]
        return View(
            seat,
            self.rules,
            self.phase,
            self.round,
            self.turn,
            self.first_seat if self.turn else None,
            None if waits else self.active_seat,
            self.winner,
            tuple(fleets),
            None if own is None else tuple(own.hand),
            () if own is None else tuple(own.drawn),
            tuple(self.frames),
            self.opening,
            cards,
            tuple(self.action_discards),
            ships,
            () if hidden else tuple(self.ship_discards),
            self.decks,
            self.exits,
            self.outcome,
            self.order,
            preparing,
            self.attack_begun,
        )
