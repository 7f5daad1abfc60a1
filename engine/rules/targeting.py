"""Which ships a Blast, a ram or a squadron can reach."""

from engine.state import Fleet, State
from engine.terms import ZONES, Targeting, Zone
from engine.traits import in_asteroids

# For each zone, the ships that can be attacked there, each with its seat.
Targets = dict[Zone | None, list[tuple[int, int]]]


def targets(state: State, attacker: Fleet) -> Targets:
    reach: Targets = {zone: [] for zone in ZONES}
    for fleet in _in_range(state, attacker):
        if in_asteroids(fleet.hazards):
            continue
        seat = fleet.seat
        for ship in fleet.ships:
            reach[ship.zone].append((ship.id, seat))
        for found in reach.values():
            if not found or found[-1][1] != seat:
                found.append((fleet.command_ship.id, seat))
    return reach


def _in_range(state: State, attacker: Fleet) -> list[Fleet]:
    opponents = state.opponents(attacker.seat)
    if state.rules.targeting is Targeting.ANYONE or len(opponents) == 1:
        return opponents
    if state.rules.targeting is Targeting.LEFT:
        return opponents[:1]
    return [opponents[0], opponents[-1]]
