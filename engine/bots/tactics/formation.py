"""Where ships stand: deploying, placing and manoeuvring."""

from functools import lru_cache

from engine.bots.reasons import Reason
from engine.bots.tactics.abilities import theft
from engine.bots.tactics.situation import (
    Option,
    Situation,
    by_zone,
    hull_left,
    new_ship_worth,
)
from engine.cards import CARDS, SHIPS
from engine.moves import END_PHASE, Move, MoveKind
from engine.pieces import ZONE_LIMIT, Placing, Ship
from engine.terms import ZONES, Arrival, CardKind, ShipClass, Turret, Zone
from engine.traits import in_asteroids, is_carrier

# The danger to a command ship behind a zone with this much hull left in it.
_DANGER = (1.25, *(0.7 * 0.8**hull for hull in range(1, 37)))
_GUARD = 7.0
# A command ship that comes back needs less of a guard.
_GUARD_ON_POINTS = 0.5
_FIREPOWER = {
    ship.id: 0.3
    + (Turret.BEAM in ship.turrets or ship.ship_class is ShipClass.CARRIER)
    + 0.7 * (Turret.MAG in ship.turrets)
    for ship in SHIPS.values()
}
# A manoeuvre must gain this much, so that ships do not fidget.
_FIDGET = 0.15
# The two best ships stand opposite each other.
DEPLOY_ORDER = (*ZONES[::2], *ZONES[1::2])


class Front:
    """Rates the ships of one zone as a guard, and as a battery for the cards in hand."""

    def __init__(self, now: Situation) -> None:
        self.now = now
        self.blasts = tuple(
            sorted([(CARDS[c].damage, turret) for c in now.hand if (turret := CARDS[c].turret)])
        )
        self.carriers = [s.id for s in now.me.ships if is_carrier(s.id, now.me.commander)]
        self.fighters = self._squadrons(CardKind.FIGHTER)
        self.bombers = self._squadrons(CardKind.BOMBER)
        self.finisher = CardKind.CATASTROPHIC_DAMAGE in now.kinds and now.can_play_effects()
        self.prey = [(foe, by_zone(foe)) for foe in now.prey() if not in_asteroids(foe.hazards)]
        hunters = now.hunters()
        frailty = _GUARD * (1 + now.me.command_ship.damage / now.me.command_ship.hull)
        if now.variant.for_points:
            frailty *= _GUARD_ON_POINTS
        self.wear, self.command_wear = now.wear()
        self.truce = now.view.in_truce
        self.threat: dict[Zone | None, float] = dict.fromkeys(ZONES, 0.7 * frailty)
        for foe in hunters:
            for ship in foe.ships:
                self.threat[ship.zone] += 0.25 * frailty * _FIREPOWER[ship.id] / len(hunters)
        self._spoils: dict[tuple[Zone | None, int, int], float] = {}

    def _squadrons(self, kind: CardKind) -> int:
        if not self.carriers or kind not in self.now.kinds:
            return 0
        return sum([CARDS[card].damage for card in self.now.hand if CARDS[card].kind is kind])

    def guard(self, zone: Zone | None, ships: list[Ship]) -> float:
        return -self.threat[zone] * _DANGER[sum(map(hull_left, ships))]

    def battery(self, zone: Zone | None, ships: list[Ship]) -> float:
        blasts, _ = salvo(self.blasts, tuple([SHIPS[ship.id].turrets for ship in ships]))
        squadrons = self.fighters
        if self.bombers and any(ship.id in self.carriers for ship in ships):
            squadrons += self.bombers
        if not blasts + squadrons:
            return 0.0
        key = zone, blasts, squadrons
        if key not in self._spoils:
            self._spoils[key] = self._best_spoils(*key)
        return self._spoils[key]

    def _best_spoils(self, zone: Zone | None, blasts: int, squadrons: int) -> float:
        now, best = self.now, self.wear * blasts
        for foe, zones in self.prey:
            damage, spoils = blasts + squadrons, 0.0
            for ship in zones[zone]:
                if (left := hull_left(ship)) <= damage:
                    damage -= left
                    spoils += now.harm(foe, ship, left)
                else:
                    spoils += self.wear * min(damage, blasts)
                    break
            else:
                command = foe.command_ship
                if self.truce:
                    pass
                elif damage >= hull_left(command) or (self.finisher and blasts and not zones[zone]):
                    spoils += now.harm(foe, command, command.hull)
                else:
                    spoils += self.command_wear * min(damage, blasts)
            if spoils > best:
                best = spoils
        return best


@lru_cache(maxsize=8192)
def salvo(
    blasts: tuple[tuple[int, Turret], ...], ships: tuple[tuple[Turret, ...], ...]
) -> tuple[int, int]:
    """The damage of one Blast a ship, and of the best that is left for a second shot.

    The heaviest Blast goes first, from the least versatile ship. `blasts` are in ascending order.
    """
    idle, total, second = sorted(ships, key=len), 0, 0
    for damage, turret in reversed(blasts):
        if gunner := next((turrets for turrets in idle if turret in turrets), None):
            idle.remove(gunner)
            total += damage
        elif any(turret in turrets for turrets in ships):
            second = max(second, damage)
    return total, second


def _offence(batteries: dict[Zone | None, float]) -> float:
    """The zones share one hand, so all but the best count for little."""
    return 0.6 * max(batteries.values()) + 0.2 * sum(batteries.values())


def deployments(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    zone = min({move.zone for move in moves}, key=DEPLOY_ORDER.index)
    return [
        Option(new_ship_worth(move.ship), move, Reason.DEPLOY)
        for move in moves
        if move.zone is zone and move.ship is not None
    ]


def placements(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    placing = now.view.frames[-1]
    assert isinstance(placing, Placing)
    if placing.arrival is Arrival.SCATTERED:
        return _scatterings(now, placing, moves)
    front, zones = Front(now), by_zone(now.me)
    batteries = {zone: front.battery(zone, ships) for zone, ships in zones.items()}
    choice = sorted({move.ship for move in moves if move.ship is not None}, key=new_ship_worth)[-3:]
    options = []
    for move in moves:
        if move.ship in choice:
            boarded = placing.arrival is Arrival.BOARDED
            ship = now.locate(move.ship)[1] if boarded else Ship(move.ship, SHIPS[move.ship].hull)
            zone, joined = move.zone, [*zones[move.zone], ship]
            score = new_ship_worth(ship.id) + front.guard(zone, joined)
            score -= front.guard(zone, zones[zone])
            score += 0.5 * _offence(batteries | {zone: front.battery(zone, joined)})
            options.append(Option(score, move, Reason.REINFORCE if zones[zone] else Reason.COVER))
    return options


def _scatterings(now: Situation, placing: Placing, moves: tuple[Move, ...]) -> list[Option]:
    """Out of the zone that was hit, and in with the ships that need the least help."""
    zones = by_zone(now.view.fleets[placing.owner])
    ship = now.locate(placing.ships[0])[1]
    return [
        Option(
            -1 if move.zone is ship.zone else sum(map(hull_left, zones[move.zone])),
            move,
            Reason.SCATTER,
        )
        for move in moves
        if move.ship == ship.id
    ]


def maneuvers(now: Situation, moves: tuple[Move, ...]) -> list[Option]:
    """No ship moves twice, but to go home from an overfull zone. So the phase always ends."""
    zones = by_zone(now.me)
    if moves[-1] != END_PHASE:
        return [
            Option(0, Move(MoveKind.MANEUVER, ship=ship.id, zone=ship.moved_from), Reason.MAKE_ROOM)
            for ship in now.me.ships
            if len(zones[ship.zone]) > ZONE_LIMIT and ship.moved_from not in (None, ship.zone)
        ]
    options = [Option(0, END_PHASE, Reason.HOLD_POSITION)]
    unmoved = {ship.id: ship for ship in now.me.ships if ship.moved_from is None}
    front = Front(now)
    guards = {zone: front.guard(zone, ships) for zone, ships in zones.items()}
    batteries = {zone: front.battery(zone, ships) for zone, ships in zones.items()}
    offence = _offence(batteries)
    leaving = None
    for move in moves:
        if move.kind is MoveKind.USE_ABILITY:
            options.append(theft(now, move))
        elif move.ship in unmoved and len(zones[move.zone]) < ZONE_LIMIT:
            ship = unmoved[move.ship]
            # A ship's moves come together, and share what its leaving costs.
            if ship is not leaving:
                leaving = ship
                rest = [other for other in zones[ship.zone] if other is not ship]
                loss = guards[ship.zone] - front.guard(ship.zone, rest)
                without = batteries | {ship.zone: front.battery(ship.zone, rest)}
            zone, joined = move.zone, [*zones[move.zone], ship]
            guard = front.guard(zone, joined) - guards[zone] - loss
            aim = _offence(without | {zone: front.battery(zone, joined)}) - offence
            reason = Reason.SHORE_UP if zones[zone] else Reason.COVER
            options.append(
                Option(guard + aim - _FIDGET, move, Reason.LINE_UP if aim > guard else reason)
            )
    return options
