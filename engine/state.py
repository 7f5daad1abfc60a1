"""Everything about a game, secrets included. It is plain data, and is stored as it stands."""

from copy import copy

from msgspec import Struct

from engine.cards import PRINTED_DECKS, Decks
from engine.events import Event
from engine.fleet import Fleet as Fleet
from engine.options import Rules
from engine.outcome import Outcome
from engine.pieces import Frame, Opening
from engine.terms import Phase
from engine.variant import Variant, variant_of


class DiscardPiles(Struct, frozen=True, gc=False):
    cards: tuple[int, ...]
    ships: tuple[int, ...]


class State(Struct, omit_defaults=True):
    rules: Rules
    seed: str
    rolls: int = 0
    decks: Decks = PRINTED_DECKS
    fleets: list[Fleet] = []
    # Decks are drawn from the front.
    action_deck: list[int] = []
    action_discards: list[int] = []
    ship_deck: list[int] = []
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
    # Who may still answer the top card; None until that has been worked out.
    asked: list[int] | None = None
    opening: Opening | None = None
    # Counts only what everyone sees, so decision ids made from it give no pass away.
    stack_changes: int = 0
    # These three are for games in which everyone prepares at once: the order of this round's
    # attacks, whether the attacker has made a move, and the piles as they stood when the round
    # began. The piles are set exactly while the preparation lasts.
    order: tuple[int, ...] = ()
    attack_begun: bool = False
    round_piles: DiscardPiles | None = None
    # Filled while a move is applied, and empty between moves.
    outbox: list[Event] = []

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    @property
    def is_preparing(self) -> bool:
        return self.round_piles is not None

    @property
    def active(self) -> Fleet:
        return self.fleets[self.active_seat]

    def living(self) -> list[Fleet]:
        return [fleet for fleet in self.fleets if not fleet.eliminated]

    def on_the_board(self) -> list[Fleet]:
        return [fleet for fleet in self.fleets if not (fleet.eliminated or fleet.wrecked)]

    def enemies(self, seat: int) -> list[Fleet]:
        return variant_of(self.rules).enemies(self.fleets, seat)

    def fleet_at(self, seat: int | None) -> Fleet:
        """The fleet that a move or a card names."""
        assert seat is not None
        return self.fleets[seat]

    def emit(self, event: Event) -> None:
        self.outbox.append(event)

    def copy(self) -> "State":
        """Cheap enough for search: only the lists are new, the pieces in them are shared."""
        twin = copy(self)
        twin.fleets = [copy(fleet) for fleet in self.fleets]
        for fleet in twin.fleets:
            fleet.ships = fleet.ships[:]
            fleet.hand = fleet.hand[:]
            fleet.drawn = fleet.drawn[:]
            fleet.squadrons_out = fleet.squadrons_out[:]
            fleet.hazards = fleet.hazards[:]
        twin.action_deck = self.action_deck[:]
        twin.action_discards = self.action_discards[:]
        twin.ship_deck = self.ship_deck[:]
        twin.ship_discards = self.ship_discards[:]
        twin.frames = self.frames[:]
        twin.asked = None if self.asked is None else self.asked[:]
        twin.outbox = []
        return twin
