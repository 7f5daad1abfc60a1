"""A view from one seat's side, and what ships and damage are worth to it.

Worth is counted in points. An average card is worth about one.
"""

from msgspec import Struct

from engine.bots.reasons import Reason
from engine.cards import KINDS, SHIPS
from engine.moves import Move
from engine.pieces import Ship
from engine.terms import ZONES, Ability, CardKind, ShipClass, Turret, Zone
from engine.view import FleetView, View

HULL_POINT = 0.5
COMMAND_POINT = 1.3
OPEN_ZONE = 2.5
KNOCKOUT = 20.0
GAME = 100.0
# In a game for points: what one of them is worth, and the loss of a fleet that is soon replaced.
SCORE = 0.8
SETBACK = 2.0
CONTESTED_POINT = 0.225

_TURRETS = {Turret.LASER: 0.3, Turret.BEAM: 1.2, Turret.MAG: 0.8}
# What a ship is worth apart from its hull.
EQUIPMENT = {
    ship.id: 1.0
    + sum(_TURRETS[turret] for turret in ship.turrets)
    + 0.3 * ship.speed
    + 1.2 * (ship.ship_class is ShipClass.CARRIER)
    for ship in SHIPS.values()
}


class Option(Struct, frozen=True, gc=False):
    """A rated move. Ending the phase, or passing, scores 0."""

    score: float
    move: Move
    reason: Reason


class Situation:
    def __init__(self, view: View, seat: int) -> None:
        self.view = view
        self.variant = view.variant
        self.me = view.fleets[seat]
        self.hand = view.hand or ()
        self.kinds = [KINDS[card] for card in self.hand]
        # From the seat's left onwards, so that ties fall on every seat alike.
        self.foes = self.variant.enemies(view.fleets, seat)
        # The sides that this one has to beat.
        self.rivals = 1 if view.rules.teams else len(self.foes)

    def is_ours(self, seat: int | None) -> bool:
        return self.variant.on_one_side(self.me.seat, seat)

    def can_use(self, ability: Ability) -> bool:
        return self.me.commander.ability is ability and self.me.uses_left != 0

    def can_play_effects(self) -> bool:
        return CardKind.DIRECT_HIT in self.kinds or self.can_use(Ability.ALPHA_MAZONS)

    def prey(self) -> list[FleetView]:
        """The fleets that this one should line up against."""
        return self.variant.prey(self.foes)

    def hunters(self) -> list[FleetView]:
        """The fleets that this one should guard against."""
        return self.variant.hunters(self.foes)

    def locate(self, ship: int | None) -> tuple[FleetView, Ship]:
        found = self.view.find(ship)
        assert found is not None
        return found

    def harm(self, fleet: FleetView, ship: Ship, damage: int) -> float:
        """What lasting damage to a ship costs its fleet."""
        left = hull_left(ship)
        if self.variant.for_points:
            return self._harm_on_points(fleet, ship, damage, left)
        if ship.zone is None:
            if damage < left:
                return COMMAND_POINT * damage * (1 + damage / left / 2)
            return GAME if fleet is self.me or self.variant.is_decisive(self.foes) else KNOCKOUT
        if damage < left:
            return HULL_POINT * damage * (1 + damage / left / 2)
        alone = [other.zone for other in fleet.ships].count(ship.zone) == 1
        return ship_worth(ship) + OPEN_ZONE * alone

    def _harm_on_points(self, fleet: FleetView, ship: Ship, damage: int, left: int) -> float:
        if damage < left:
            return self.wear()[ship.zone is None] * damage * (1 + damage / left / 2)
        loss = SETBACK if ship.zone is None else ship_worth(ship)
        loss *= min(1, turns_left(self.view, fleet.seat) / 2)
        # A rival's gain or loss matters less, the more rivals there are.
        if self.is_ours(fleet.seat):
            return SCORE * ship.hull / self.rivals + loss
        return SCORE * ship.hull + loss / self.rivals

    def wear(self) -> tuple[float, float]:
        """What a point of damage is worth if it destroys nothing: to a fleet ship, and command."""
        if not self.variant.for_points:
            return HULL_POINT, COMMAND_POINT
        # Only the last hit scores, and any rival may land it.
        share = HULL_POINT if self.rivals == 1 else CONTESTED_POINT
        return share, share

    def rivalry(self, foe: FleetView) -> float:
        """Above 1 for a fleet that is ahead of the others, so the weak are not piled on."""
        if len(self.foes) == 1:
            return 1.0
        mean = sum([other.ship_count for other in self.foes]) / len(self.foes)
        return 1 + 0.05 * (foe.ship_count - mean)


def turns_left(view: View, seat: int) -> int:
    """In a game for points: the seat's turns that have not begun."""
    return (view.rules.rounds or 0) - view.round + view.has_turn_to_come(seat)


def hull_left(ship: Ship) -> int:
    return ship.hull - ship.damage if ship.hits else ship.hull - ship.squadron_damage


def ship_worth(ship: Ship) -> float:
    """Squadron damage takes nothing off, as it is gone when the turn ends."""
    return EQUIPMENT[ship.id] + HULL_POINT * (hull_left(ship) + ship.squadron_damage)


def new_ship_worth(ship: int) -> float:
    return EQUIPMENT[ship] + HULL_POINT * SHIPS[ship].hull


def by_zone(fleet: FleetView) -> dict[Zone | None, list[Ship]]:
    zones: dict[Zone | None, list[Ship]] = {zone: [] for zone in ZONES}
    for ship in fleet.ships:
        zones[ship.zone].append(ship)
    return zones
