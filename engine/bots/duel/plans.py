"""Whole deployments, discards and formations, rated by the network with no move played."""

from collections.abc import Callable, Collection, Iterator
from functools import cache
from itertools import combinations, permutations
from typing import TypeVar

from msgspec.structs import replace

from engine.bots.duel.builds import rated_builds
from engine.bots.duel.inputs import Duel, is_duel
from engine.bots.duel.network import Network
from engine.bots.search.race import Plan
from engine.bots.tactics.formation import DEPLOY_ORDER
from engine.bots.tactics.situation import new_ship_worth
from engine.cards import SHIPS
from engine.moves import END_PHASE, Decision, DecisionKind, Move, MoveKind
from engine.pieces import ZONE_LIMIT, Ship
from engine.terms import ZONES, Phase, Zone
from engine.view import View

# A zone for each of a fleet's ships.
Formation = tuple[Zone, ...]
# In log odds: what a manoeuvre must gain, so that ships do not fidget.
_FIDGET = 0.004
T = TypeVar("T")


def is_planned(view: View, decision: Decision) -> bool:
    if len(decision.moves) == 1 or not is_duel(view):
        return False
    if view.phase is Phase.BUILD:
        return decision.kind is not DecisionKind.RESPOND
    if decision.kind is not DecisionKind.TURN or decision.moves[-1] != END_PHASE:
        return decision.kind is DecisionKind.DEPLOY
    return view.phase is Phase.DISCARD or decision.moves[0].kind is MoveKind.MANEUVER


def rated_plans(
    view: View, decision: Decision, shown: Collection[int], network: Network
) -> dict[Plan, float]:
    """The log odds after the plans that were tried, for a decision that `is_planned`."""
    if decision.kind is DecisionKind.DEPLOY:
        return _deployments(view, network)
    if view.phase is Phase.BUILD:
        return rated_builds(view, decision, shown, network)
    if view.phase is Phase.DISCARD:
        return _discards(Duel(view, Phase.DRAW, shown), network)
    return _formations(Duel(view, Phase.ATTACK, shown), decision, network)


def _deployments(view: View, network: Network) -> dict[Plan, float]:
    assert view.seat is not None
    me = view.fleets[view.seat]
    taken = {ship.zone for ship in me.ships}
    free = [zone for zone in DEPLOY_ORDER if zone not in taken]
    drawn = sorted(view.drawn, key=new_ship_worth, reverse=True)
    rated = {}
    # All zones are alike until one is taken, so the order can wait until then.
    for ids in (permutations if taken else combinations)(drawn, len(free)):
        ships = [Ship(ship, SHIPS[ship].hull, zone) for ship, zone in zip(ids, free, strict=True)]
        fleets = list(view.fleets)
        fleets[me.seat] = replace(me, ships=(*me.ships, *ships))
        plan = tuple(Move(MoveKind.PLACE_SHIP, ship=ship.id, zone=ship.zone) for ship in ships)
        rated[plan] = network.judge(replace(view, fleets=tuple(fleets)), ())
    return rated


def _discards(duel: Duel, network: Network) -> dict[Plan, float]:
    rest = network.vector(duel.facts()) - network.vector(duel.cards(duel.hand))

    def rate(gone: tuple[int, ...]) -> float:
        kept = [card for card in duel.hand if card not in gone]
        return network.log_odds(duel.moment, rest + network.vector(duel.cards(kept)))

    def neighbours(gone: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        return (tuple(sorted({*gone} ^ {card})) for card in duel.hand)

    rated = _climb([(), tuple(sorted(duel.hand))], neighbours, rate)
    return {
        (*[Move(MoveKind.DISCARD, card) for card in gone], END_PHASE): odds
        for gone, odds in rated.items()
    }


def _formations(duel: Duel, decision: Decision, network: Network) -> dict[Plan, float]:
    """No ship moves twice, so the phase always ends."""
    ships = duel.me.ships
    start = tuple(ship.zone for ship in ships if ship.zone)
    offered = {(move.ship, move.zone) for move in decision.moves if move.kind is MoveKind.MANEUVER}
    reach = [
        [z for z in ZONES if z is ship.zone or (not ship.moved_from and (ship.id, z) in offered)]
        for ship in ships
    ]
    rest = network.vector(duel.board() + duel.cards(duel.hand))

    @cache
    def zone_vector(zone: Zone, *members: int) -> int:
        return network.vector(duel.zone(zone, [ships[member] for member in members]))

    def rate(formation: Formation) -> float:
        members: dict[Zone, list[int]] = {zone: [] for zone in ZONES}
        moved = 0
        for member, zone in enumerate(formation):
            members[zone].append(member)
            moved += zone is not start[member]
        vector = sum([zone_vector(zone, *members[zone]) for zone in ZONES], rest)
        return network.log_odds(duel.moment, vector) - _FIDGET * moved

    def neighbours(formation: Formation) -> Iterator[Formation]:
        """One ship moves. If it leaves its zone empty or overfills the next, another follows."""
        for member, here in enumerate(formation):
            for zone in reach[member]:
                if zone is here:
                    continue
                after = _with(formation, member, zone)
                fits = after.count(zone) <= ZONE_LIMIT
                if fits:
                    yield after
                if not fits or here not in after:
                    for other, there in enumerate(formation):
                        if other != member and here in reach[other] and (fits or there is zone):
                            yield _with(after, other, here)

    def plan(formation: Formation) -> Plan:
        moves = [
            Move(MoveKind.MANEUVER, ship=ship.id, zone=zone)
            for ship, zone in zip(ships, formation, strict=True)
            if zone is not ship.zone
        ]
        # A full zone is entered last, once there is room.
        return (*sorted(moves, key=lambda move: start.count(move.zone)), END_PHASE)

    return {plan(formation): odds for formation, odds in _climb([start], neighbours, rate).items()}


def _with(formation: Formation, member: int, zone: Zone) -> Formation:
    return (*formation[:member], zone, *formation[member + 1 :])


def _climb(
    starts: list[T], neighbours: Callable[[T], Iterator[T]], rate: Callable[[T], float]
) -> dict[T, float]:
    """Hill climbing from the best of `starts`. Returns all that it rated on the way."""
    rated = {start: rate(start) for start in starts}
    here = None
    while (best := max(rated, key=rated.__getitem__)) != here:
        here = best
        for near in neighbours(here):
            if near not in rated:
                rated[near] = rate(near)
    return rated
