"""What one seat, or a spectator, may know of a game. Whatever is not listed here stays secret."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Commander, Decks
from engine.options import Rules
from engine.outcome import Outcome
from engine.pieces import Frame, Hazard, Opening, Played, Ship, Spare
from engine.terms import Phase
from engine.variant import Variant, variant_of


class FleetView(Struct, frozen=True, gc=False, cache_hash=True):
    seat: int
    eliminated: bool
    commander: Commander
    command_ship: Ship
    uses_left: int | None
    # Empty for the other seats' fleets until the first turn.
    ships: tuple[Ship, ...]
    ship_count: int
    hand_size: int
    squadrons_out: tuple[int, ...]
    hazards: tuple[Hazard, ...]
    # These two are for games for points. A wrecked fleet comes back on its next turn.
    score: int = 0
    wrecked: bool = False
    # Set while the command ships are chosen.
    spare: Spare | None = None

    def under_spare(self) -> "FleetView":
        """As it would be with its spare command ship."""
        assert self.spare is not None
        ship, commander = self.spare.ship, self.spare.commander
        command_ship = Ship(ship, commander.hull)
        return replace(
            self, commander=commander, command_ship=command_ship, uses_left=commander.uses
        )


class View(Struct, frozen=True, gc=False):
    seat: int | None
    rules: Rules
    phase: Phase
    round: int
    turn: int
    # Both None during setup; nobody is active once the game is over. While everyone prepares at
    # once, a seat sees itself as active until it is ready, and then nobody.
    first_seat: int | None
    active_seat: int | None
    winner: int | None
    fleets: tuple[FleetView, ...]
    # None for a spectator.
    hand: tuple[int, ...] | None
    # Fleet ships that this seat was dealt or has drawn, and has not placed.
    drawn: tuple[int, ...]
    # What is in progress, oldest first.
    frames: tuple[Frame, ...]
    # Set while a Direct Hit could follow the last Blast.
    opening: Opening | None
    action_deck_size: int
    action_discards: tuple[int, ...]
    ship_deck_size: int
    ship_discards: tuple[int, ...]
    decks: Decks
    # The seats that are out, in the order in which they went.
    exits: tuple[int, ...]
    outcome: Outcome | None
    # All seats in the order of this round's attacks, if everyone prepares at once.
    order: tuple[int, ...] = ()
    # The seats that are still preparing in secret, or choosing their command ship.
    preparing: tuple[int, ...] = ()
    # Where everyone prepares at once: the attacker has done more than use their ability.
    attack_begun: bool = False

    @property
    def variant(self) -> Variant:
        return variant_of(self.rules)

    @property
    def in_truce(self) -> bool:
        return self.phase is not Phase.OVER and self.variant.in_truce(self.round)

    @property
    def stack(self) -> list[Played]:
        return [frame for frame in self.frames if isinstance(frame, Played)]

    def has_turn_to_come(self, seat: int) -> bool:
        """Whether the seat's turn in this round has not begun. A preparation is no turn."""
        if self.preparing:
            return True
        active, first, players = self.active_seat or 0, self.first_seat or 0, len(self.fleets)
        if not self.order:
            return (seat - first) % players > (active - first) % players
        return not self.fleets[seat].wrecked and self.order.index(seat) > self.order.index(active)

    def find(self, ship_id: int | None) -> tuple[FleetView, Ship] | None:
        """A ship in play and its fleet."""
        for fleet in self.fleets:
            if fleet.command_ship.id == ship_id:
                return fleet, fleet.command_ship
            for ship in fleet.ships:
                if ship.id == ship_id:
                    return fleet, ship
        return None
