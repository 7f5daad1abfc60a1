"""The Build phase: payments and places for new ships, rated by the network with no move played."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.bots.duel.inputs import Duel
from engine.bots.duel.network import Network
from engine.bots.search.race import Plan
from engine.bots.tactics.situation import new_ship_worth
from engine.cards import SHIPS
from engine.moves import Decision, MoveKind
from engine.pieces import Ship, zones_with_room
from engine.terms import Phase, Zone
from engine.view import FleetView, View

# Of the ships on offer, only the best few are tried.
_CHOICE = 4


def rated_builds(
    view: View, decision: Decision, shown: Collection[int], network: Network
) -> dict[Plan, float]:
    me = view.fleets[decision.seat]

    def rate(fleet: FleetView, paid: tuple[int, ...] = (), ship_to_come: bool = False) -> float:
        after = replace(
            view,
            fleets=tuple([fleet if other is me else other for other in view.fleets]),
            hand=tuple([card for card in view.hand or () if card not in paid]),
            action_discards=view.action_discards + paid,
        )
        duel = Duel(after, Phase.MANEUVER, shown)
        return network.log_odds(duel.moment, network.vector(duel.facts(ship_to_come)))

    def rate_salvage(paid: tuple[int, ...]) -> float:
        ship = max(view.ship_discards, key=new_ship_worth)
        spent = replace(me, uses_left=me.uses_left and me.uses_left - 1)
        return max(rate(_joined(spent, ship, zone), paid) for zone in zones_with_room(me.ships))

    offered = {move.ship for move in decision.moves if move.ship is not None}
    choice = sorted(sorted(offered), key=new_ship_worth)[-_CHOICE:]
    rated: dict[Plan, float] = {}
    for move in decision.moves:
        if move.kind is MoveKind.END_PHASE:
            rated[move,] = rate(me)
        elif move.kind is MoveKind.USE_ABILITY:
            rated[move,] = rate_salvage(move.cards)
        elif move.ship is None:
            paid = move.cards if move.card is None else (move.card,)
            rated[move,] = rate(me, paid, ship_to_come=True)
        elif move.ship in choice:
            rated[move,] = rate(_joined(me, move.ship, move.zone))
    return rated


def _joined(fleet: FleetView, ship: int, zone: Zone | None) -> FleetView:
    return replace(fleet, ships=(*fleet.ships, Ship(ship, SHIPS[ship].hull, zone)))
