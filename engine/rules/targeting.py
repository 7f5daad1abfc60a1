"""Which ships a Blast, a ram or a squadron can reach."""

from engine.state import Fleet, State
from engine.terms import ZONES, Zone
from engine.traits import in_asteroids

# For each zone, the ships that can be attacked there, each with its seat.
Targets = dict[Zone | None, list[tuple[int, int]]]


def targets(state: State, attacker: Fleet) -> Targets:
    reach: Targets = {zone: [] for zone in ZONES}
    variant = state.variant
    truce = variant.in_truce(state.round)
    for fleet in variant.prey(state.enemies(attacker.seat)):
        if in_asteroids(fleet.hazards):
            continue
        seat = fleet.seat
        for ship in fleet.ships:
            reach[ship.zone].append((ship.id, seat))
        if truce:
            continue
        for found in reach.values():
            if not found or found[-1][1] != seat:
                found.append((fleet.command_ship.id, seat))
    return reach
