"""What lies face up on the table. Immutable and public, so states and views can share it."""

from collections.abc import Iterable

from msgspec import Struct

from engine.cards import Commander
from engine.terms import ZONES, Arrival, Zone

MIN_PLAYERS = 2
MAX_PLAYERS = 8
HAND_SIZE = 5
SHIPS_DEALT = 6
ZONE_LIMIT = 3
FLEET_LIMIT = ZONE_LIMIT * len(ZONES)
# From one zone to another, the shorter way round.
STEPS = {
    (start, end): min((a - b) % len(ZONES), (b - a) % len(ZONES))
    for a, start in enumerate(ZONES)
    for b, end in enumerate(ZONES)
}


class Hit(Struct, frozen=True, gc=False):
    """A Blast that lies under a ship."""

    card: int
    damage: int


class Ship(Struct, frozen=True, omit_defaults=True, gc=False):
    """A fleet ship or a command ship in play. A command ship has no zone."""

    id: int
    hull: int
    zone: Zone | None = None
    hits: tuple[Hit, ...] = ()
    # These three last until the turn ends.
    squadron_damage: int = 0
    fired: bool = False
    moved_from: Zone | None = None

    @property
    def damage(self) -> int:
        total = self.squadron_damage
        for hit in self.hits:
            total += hit.damage
        return total

    def hit_by(self, card: int) -> Hit:
        return self.hits[[hit.card for hit in self.hits].index(card)]


class Hazard(Struct, frozen=True, gc=False):
    card: int
    played_by: int


class Spare(Struct, frozen=True, gc=False):
    """A command ship that a player may take in place of the one that they were dealt."""

    ship: int
    commander: Commander


class Played(Struct, frozen=True, tag=True, omit_defaults=True, gc=False):
    """A card that waits for answers. An answer is aimed at the card below it, at no ship."""

    seat: int
    card: int
    ship: int | None = None
    target: int | None = None
    target_seat: int | None = None
    repairs: int | None = None
    is_answer: bool = False


class Opening(Struct, frozen=True, tag=True, gc=False):
    """A Blast has hit and its target lives. As a frame, a Direct Hit awaits its follow-up."""

    ship: int
    target: int
    target_seat: int


class Placing(Struct, frozen=True, tag=True, gc=False):
    """Ships wait for a zone. `ships` names those that stand in `owner`'s fleet meanwhile."""

    arrival: Arrival
    owner: int
    ships: tuple[int, ...] = ()


class Taking(Struct, frozen=True, tag=True, gc=False):
    """The Overseers are picking Blasts from the discard pile."""

    left: int


Frame = Played | Opening | Placing | Taking


def zones_with_room(ships: Iterable[Ship]) -> list[Zone]:
    taken = [ship.zone for ship in ships]
    return [zone for zone in ZONES if taken.count(zone) < ZONE_LIMIT]
