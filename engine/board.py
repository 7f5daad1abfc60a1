"""The table on which `engine.replay` lays out a stored game. It knows no rules."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import Struct, field

from engine.cards import PRINTED_DECKS, Decks
from engine.fleet import Fleet
from engine.options import Rules
from engine.outcome import Outcome
from engine.pieces import Frame, Opening, Placing, Played, Ship
from engine.terms import Deck, Phase
from engine.view import View

F = TypeVar("F", bound=Frame)


class Board(Struct):
    rules: Rules
    fleets: list[Fleet] = []
    deck_sizes: dict[Deck, int] = field(default_factory=lambda: dict.fromkeys(Deck, 0))
    action_discards: list[int] = []
    ship_discards: list[int] = []
    frames: list[Frame] = []
    opening: Opening | None = None
    phase: Phase = Phase.SETUP
    round: int = 0
    turn: int = 0
    first_seat: int | None = None
    active_seat: int | None = None
    decks: Decks = PRINTED_DECKS
    exits: tuple[int, ...] = ()
    # Whether the last of them conceded.
    conceded: bool = False
    winner: int | None = None
    outcome: Outcome | None = None
    order: tuple[int, ...] = ()
    # Whether everyone is preparing or choosing in secret. The events never say who is ready.
    in_secret: bool = False
    attack_begun: bool = False

    def fleet(self, seat: int) -> Fleet:
        if not 0 <= seat < len(self.fleets):
            raise LookupError(f"there is no seat {seat}")
        return self.fleets[seat]

    def play(self, played: Played) -> None:
        self.fleet(played.seat).hand.remove(played.card)
        if not played.is_answer:
            # It may be the follow-up that a Direct Hit was waiting for.
            self.frames.clear()
        self.frames.append(played)

    def top(self, kind: type[F]) -> F:
        frame = self.frames[-1]
        if not isinstance(frame, kind):
            raise LookupError(f"{frame} is in progress")
        return frame

    def unstack(self, card: int) -> Played:
        played = self.top(Played)
        if played.card != card:
            raise LookupError(f"card {card} is not on top of the stack")
        self.frames.pop()
        return played

    def scrap(self, fleet: Fleet, ship: Ship) -> None:
        fleet.ships.remove(ship)
        self.action_discards += [hit.card for hit in ship.hits]
        self.ship_discards.append(ship.id)

    def wreck(self, seat: int, held: Sequence[int] = ()) -> None:
        """Discard all that a seat has on the table, and the `held` cards."""
        fleet = self.fleet(seat)
        for ship in list(fleet.ships):
            self.scrap(fleet, ship)
        self.ship_discards += fleet.drawn
        self.action_discards += [hit.card for hit in fleet.command_ship.hits]
        self.action_discards += [*held, *(hazard.card for hazard in fleet.hazards)]
        fleet.command_ship = Ship(fleet.command_ship.id, fleet.command_ship.hull)
        fleet.drawn, fleet.hazards, fleet.wrecked = [], [], True

    def eliminate(self, seat: int) -> None:
        fleet = self.fleet(seat)
        self.wreck(seat, fleet.hand + fleet.squadrons_out)
        fleet.hand, fleet.squadrons_out = [], []
        fleet.eliminated, fleet.wrecked = True, False
        fleet.end_choice()
        self.exits += (seat,)
        self.frames = [frame for frame in self.frames if not _is_choice_about(frame, seat)]
        if self.opening and _is_choice_about(self.opening, seat):
            self.opening = None

    def view(self) -> View:
        return View(
            seat=None,
            rules=self.rules,
            phase=self.phase,
            round=self.round,
            turn=self.turn,
            first_seat=self.first_seat,
            active_seat=self.active_seat,
            winner=self.winner,
            fleets=tuple(fleet.view() for fleet in self.fleets),
            hand=None,
            drawn=(),
            frames=tuple(self.frames),
            opening=self.opening,
            action_deck_size=self.deck_sizes[Deck.ACTION],
            action_discards=tuple(self.action_discards),
            ship_deck_size=self.deck_sizes[Deck.SHIP],
            ship_discards=tuple(self.ship_discards),
            decks=self.decks,
            exits=self.exits,
            outcome=self.outcome,
            order=self.order,
            preparing=tuple(f.seat for f in self.fleets if self.in_secret and not f.eliminated),
            attack_begun=self.attack_begun,
        )

    def end_choice(self, takers: Sequence[int] = ()) -> None:
        self.in_secret = False
        for fleet in self.fleets:
            fleet.end_choice(fleet.seat in takers)

    def rest(self) -> None:
        self.attack_begun = False
        for fleet in self.fleets:
            fleet.rest()


def _is_choice_about(frame: Frame, seat: int) -> bool:
    if isinstance(frame, Opening):
        return frame.target_seat == seat
    return isinstance(frame, Placing) and frame.owner == seat
