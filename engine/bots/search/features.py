"""What can be said of a fleet as a turn begins, in numbers that `evaluate` weighs."""

from engine.bots.tactics.situation import hull_left
from engine.cards import CARDS, EFFECTS, KINDS, SHIPS, SQUADRONS
from engine.determinise import Game, ship_payments
from engine.pieces import HAND_SIZE
from engine.terms import ZONES, Ability, CardKind, Turret
from engine.traits import (
    has_carrier,
    has_minesweeper,
    in_asteroids,
    in_minefield,
    is_carrier,
    turrets_of,
)
from engine.view import FleetView

Features = dict[str, float]

_ZONE = {zone: number for number, zone in enumerate(ZONES)}
_PUNCH = {
    ship.id: 0.5 * (Turret.LASER in ship.turrets)
    + 2.0 * (Turret.BEAM in ship.turrets)
    + 1.2 * (Turret.MAG in ship.turrets)
    for ship in SHIPS.values()
}


def features(game: Game) -> dict[int, Features]:
    """By seat, for each fleet that is left."""
    view = game.view()
    fleets = [view.fleets[seat] for seat in view.order] or view.fleets
    start = 0 if view.active_seat is None else fleets.index(view.fleets[view.active_seat])
    living = [fleet for fleet in (*fleets[start:], *fleets[:start]) if not fleet.eliminated]
    fire = [_firepower(fleet) for fleet in living]
    found, on_one_side = {}, view.variant.on_one_side
    for place, fleet in enumerate(living):
        facts = _ships(fleet) | _hand(fleet, game.state.fleets[fleet.seat].hand)
        # The enemies that attack before this one can mend its guard, or else all of them.
        enemies = [n for n, f in enumerate(living) if not on_one_side(fleet.seat, f.seat)]
        hunters = [fire[n] for n in enemies if n < place] or [fire[n] for n in enemies]
        facts |= _exposure(fleet, hunters, "waiting" if place else "to play")
        facts["wait"] = place / (len(living) - 1)
        found[fleet.seat] = facts
    return found


def _ships(fleet: FleetView) -> Features:
    ships, ability = fleet.ships, fleet.commander.ability
    turrets = turrets_of(ships)
    carriers = sum([is_carrier(ship.id, fleet.commander) for ship in ships])
    left = hull_left(fleet.command_ship)
    facts: Features = {
        "command hull": left / 4,
        "command within a Mag": left <= 5,
        "command within a Beam": left <= 3,
        "ships": len(ships) / 2,
        "ships, up to 4": min(4, len(ships)) / 2,
        "hull": sum(map(hull_left, ships)) / 10,
        "hull, up to 4 a ship": sum([min(4, hull_left(ship)) for ship in ships]) / 10,
        "mobile ships": sum([SHIPS[ship.id].speed > 0 for ship in ships]) / 2,
        "fast ships": sum([SHIPS[ship.id].speed > 1 for ship in ships]) / 2,
        "carriers": carriers**0.5,
        ability: 1,
    }
    for turret in Turret:
        facts[f"{turret} turrets"] = turrets.count(turret) ** 0.5
    if fleet.uses_left:
        facts[f"{ability} uses"] = fleet.uses_left / 2
    if _pinned(fleet):
        facts["mined"] = 1
    if in_asteroids(fleet.hazards):
        facts["sheltered"] = 1
    return facts


def _hand(fleet: FleetView, hand: list[int]) -> Features:
    turrets = turrets_of(fleet.ships)
    carrier = has_carrier(fleet)
    kinds = [KINDS[card] for card in hand]
    armed = CardKind.DIRECT_HIT in kinds or (
        fleet.commander.ability is Ability.ALPHA_MAZONS and fleet.uses_left
    )
    symbols = sum([len(CARDS[card].resources) for card in hand])
    facts: Features = {
        "symbols": symbols / 2,
        "can build": symbols >= 3 and (symbols >= 5 or bool(ship_payments(hand))),
        "cards over a hand": max(0, len(hand) - HAND_SIZE) / 2,
    }
    if fleet.commander.ability is Ability.CRANIUM_CONSORTIUM:
        facts["Cranium cancels"] = symbols // 2
    for card, kind in zip(hand, kinds, strict=True):
        name: str = kind
        if turret := CARDS[card].turret:
            if turret in turrets:
                turrets.remove(turret)
            else:
                name = "idle Blast"
        elif kind in SQUADRONS and not carrier:
            name = "idle squadron"
        elif kind in EFFECTS and armed:
            name = f"armed {kind}"
        facts[name] = facts.get(name, 0) + 1
    return facts


def _pinned(fleet: FleetView) -> bool:
    return in_minefield(fleet.hazards) and not has_minesweeper(fleet)


def _firepower(fleet: FleetView) -> list[float]:
    """For each zone, the punch of the ships that could be there after manoeuvring."""
    fire = [0.0] * len(ZONES)
    if not _pinned(fleet):
        for ship in fleet.ships:
            assert ship.zone is not None
            speed, here = SHIPS[ship.id].speed, _ZONE[ship.zone]
            punch = _PUNCH[ship.id] + is_carrier(ship.id, fleet.commander)
            for step in (0, 1, -1, 2)[: 1 + 2 * speed]:
                fire[(here + step) % len(ZONES)] += punch
    return fire


def _exposure(fleet: FleetView, hunters: list[list[float]], when: str) -> Features:
    if in_asteroids(fleet.hazards):
        return {}
    guards, counts = [0] * len(ZONES), [0] * len(ZONES)
    for ship in fleet.ships:
        assert ship.zone is not None
        guards[_ZONE[ship.zone]] += hull_left(ship)
        counts[_ZONE[ship.zone]] += 1
    fire = [max(zone) ** 0.5 for zone in zip(*hunters, strict=True)]
    risks = [punch * 0.8**guard for punch, guard in zip(fire, guards, strict=True)]
    left = hull_left(fleet.command_ship)
    return {
        f"empty zones, {when}": counts.count(0) ** 0.5,
        f"risk, {when}": sum(risks) / 4,
        f"worst risk, {when}": max(risks),
        f"worst risk to a frail command, {when}": max(risks) * 0.8**left * 2,
        f"pressure, {when}": sum(fire) / 4,
    }
