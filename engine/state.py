"""Everything about a game, secrets included. It is plain data, and is stored as it stands."""

from copy import copy

from msgspec import Struct, field

from engine.board import Board
from engine.events import Event
from engine.fleet import Fleet as Fleet
from engine.variant import Variant, variant_of


class DiscardPiles(Struct, frozen=True, gc=False):
    cards: tuple[int, ...]
    ships: tuple[int, ...]


class State(Board, kw_only=True):
    seed: str
    rolls: int = 0
    # Decks are drawn from the front.
    action_deck: list[int] = field(default_factory=list)
    ship_deck: list[int] = field(default_factory=list)
    # Who may still answer the top card; None until that has been worked out.
    asked: list[int] | None = None
    # Counts only what everyone sees, so decision ids made from it give no pass away.
    stack_changes: int = 0
    # The piles as they stood when the round began. Set exactly while everyone prepares at once.
    round_piles: DiscardPiles | None = None
    # Filled while a move is applied, and empty between moves.
    outbox: list[Event] = field(default_factory=list)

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
