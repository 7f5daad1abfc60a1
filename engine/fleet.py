"""One seat's part of the table, secrets included. The rules and the replay both keep it so."""

from msgspec import Struct
from msgspec.structs import replace

from engine.cards import Commander
from engine.moves import Move
from engine.pieces import FLEET_LIMIT, Hazard, Hit, Ship, Spare
from engine.view import FleetView


class SecretPreparation(Struct, frozen=True, omit_defaults=True, gc=False):
    """A seat's secret preparation. Its shares stay in the draw piles until they are drawn."""

    cards: tuple[int, ...]
    ships: tuple[int, ...]
    moves: tuple[Move, ...] = ()
    ready: bool = False


class Fleet(Struct, omit_defaults=True):
    seat: int
    commander: Commander
    command_ship: Ship
    uses_left: int | None
    ships: list[Ship] = []
    hand: list[int] = []
    # Fleet ships that only this seat has seen, and that wait to be placed.
    drawn: list[int] = []
    squadrons_out: list[int] = []
    hazards: list[Hazard] = []
    eliminated: bool = False
    moves_made: int = 0
    # These two are for games for points. A wrecked fleet comes back on its next turn.
    score: int = 0
    wrecked: bool = False
    # These two are set while the command ships are chosen. The second is secret.
    spare: Spare | None = None
    wants_spare: bool | None = None
    preparation: SecretPreparation | None = None

    def ship(self, ship_id: int | None) -> Ship:
        for ship in self.ships:
            if ship.id == ship_id:
                return ship
        if ship_id == self.command_ship.id:
            return self.command_ship
        raise LookupError(f"seat {self.seat} has no ship {ship_id}")

    def change(self, ship_id: int | None, **changes: object) -> Ship:
        old = self.ship(ship_id)
        new = replace(old, **changes)
        if old is self.command_ship:
            self.command_ship = new
        else:
            self.ships[self.ships.index(old)] = new
        return new

    def has_room(self) -> bool:
        return len(self.ships) < FLEET_LIMIT

    def add_hit(self, ship: int, hit: Hit) -> Ship:
        return self.change(ship, hits=(*self.ship(ship).hits, hit))

    def remove_hit(self, ship: int, card: int) -> Hit:
        before = self.ship(ship)
        self.change(ship, hits=tuple(hit for hit in before.hits if hit.card != card))
        return before.hit_by(card)

    def end_choice(self, takes_spare: bool = False) -> None:
        if self.spare and takes_spare:
            commander = self.commander = self.spare.commander
            self.command_ship, self.uses_left = (
                Ship(self.spare.ship, commander.hull),
                commander.uses,
            )
        self.spare = self.wants_spare = None

    def rest(self) -> None:
        """Forgets what lasts only until the turn ends."""
        for ship in (*self.ships, self.command_ship):
            if ship.fired or ship.squadron_damage or ship.moved_from:
                self.change(ship.id, squadron_damage=0, fired=False, moved_from=None)

    def view(self, face_down: bool = False) -> FleetView:
        return FleetView(
            self.seat,
            self.eliminated,
            self.commander,
            self.command_ship,
            self.uses_left,
            () if face_down else tuple(self.ships),
            len(self.ships),
            len(self.hand),
            tuple(self.squadrons_out),
            tuple(self.hazards),
            self.score,
            self.wrecked,
            self.spare,
        )
